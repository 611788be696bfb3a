<?xml version="1.0" encoding="UTF-8"?>
<!-- Names and signatures only. wayland-protocols 1.31 has version 1, which takes a playing video
     for a user at work. -->
<protocol name="ext_idle_notify">
  <interface name="ext_idle_notifier_v1" version="2">
    <request name="destroy" type="destructor"/>
    <request name="get_idle_notification">
      <arg name="id" type="new_id" interface="ext_idle_notification_v1"/>
      <arg name="milliseconds" type="uint"/>
      <arg name="seat" type="object" interface="wl_seat"/>
    </request>
    <request name="get_input_idle_notification" since="2">
      <arg name="id" type="new_id" interface="ext_idle_notification_v1"/>
      <arg name="milliseconds" type="uint"/>
      <arg name="seat" type="object" interface="wl_seat"/>
    </request>
  </interface>
  <interface name="ext_idle_notification_v1" version="2">
    <request name="destroy" type="destructor"/>
    <event name="idled"/>
    <event name="resumed"/>
  </interface>
</protocol>
