"""Notices and states as desktop notifications, as a real dunst has them."""
import pytest

from bus import Bus
from harness import until

SERVICE = "org.freedesktop.Notifications"


class Dunst(Bus):
    def ask(self, method):
        return self.call(SERVICE, "/org/freedesktop/Notifications",
                         f"org.dunstproject.cmd0.{method}")

    def count_on_show(self):
        return self.properties(SERVICE, "/org/freedesktop/Notifications",
                               "org.dunstproject.cmd0")["displayedLength"]

    def history(self):
        """The markup that it drew for each, the oldest first."""
        self.ask("NotificationCloseAll")
        return [each["message"] for each in sorted(self.ask("NotificationListHistory")[0],
                                                   key=lambda each: each["id"])]

    def history_up_to(self, perch):
        """Notifications keep their order, so none can come after one that is sent now."""
        perch.run("say", "End")
        return until(lambda: (told := self.history())[-1:] == ["End"] and told, "the last")[:-1]


@pytest.fixture
def dunst(perch, plain_display):
    (perch.home / "dunstrc").write_text(
        '[global]\nmarkup = full\nformat = "%s%b"\nstack_duplicates = false\n')
    plain_display.start_bus(perch)
    plain_display.start_service(SERVICE, "dunst", "-config", perch.home / "dunstrc")
    return Dunst(perch)


@pytest.mark.parametrize("away", [["hide"], ["close", 0]])
def test_with_no_pet_on_show_notices_are_notifications_and_stay_text(perch, dunst, away):
    perch.run("module", "enable", "agent_link")
    perch.start().run("say", "In the bubble")
    perch.run(*away)
    perch.run("event", "needs-you", "--text", "<b>May I?")
    until(lambda: dunst.count_on_show() == 1, "the call")
    perch.run("event", "working")
    until(lambda: dunst.count_on_show() == 0, "the call to be taken down")
    perch.run("event", "finished", "--project", "shop")
    perch.run("say", "<i>One\n& two")
    perch.run("config", "set", "notify_when_hidden", "false")
    perch.run("say", "Unheard")
    perch.run("config", "reset", "notify_when_hidden")
    assert dunst.history_up_to(perch) == ["Agent needs you: &lt;b&gt;May I?",
                                          "Agent finished in shop", "Perch&lt;i&gt;One\n&amp; two"]


def test_what_quiet_mode_held_is_told_when_it_ends(perch, dunst):
    perch.start().run("hide")
    perch.run("quiet", 15)
    perch.run("event", "error", "--project", "shop")
    assert dunst.history_up_to(perch) == []
    perch.run("quiet", "off")
    assert "Agent in shop" in until(lambda: dunst.history()[1:], "the summary")[0]


def test_a_screen_reader_hears_each_change_of_state_once_and_no_step(perch, dunst):
    perch.run("config", "set", "notify_status", "true")
    perch.start()
    for step in "one", "two", "three":
        perch.run("event", "working", "--text", step)
    until(lambda: dunst.count_on_show() == 1, "the start")
    perch.run("event", "needs-you")
    until(lambda: dunst.count_on_show() == 2, "the call")
    perch.run("hide")
    perch.run("event", "finished")
    assert dunst.history_up_to(perch) == ["Agent is working: one", "Agent needs you",
                                          "Agent finished"]


def test_a_screen_reader_hears_each_session_start(perch, dunst):
    perch.run("config", "set", "notify_status", "true")
    perch.start()
    for project in "shop", "blog":
        perch.run("event", "working", "--session", project, "--project", project)
    assert dunst.history_up_to(perch) == ["Agent is working in shop", "Agent is working in blog"]


def test_a_call_reaches_a_server_that_comes_later(perch, plain_display):
    plain_display.start_bus(perch)
    perch.start().run("hide")
    perch.run("event", "needs-you")
    plain_display.start_service(SERVICE, "dunst", "-config", "/dev/null")
    until(lambda: Dunst(perch).count_on_show() == 1, "the call")
