/* What the programs that link libsoup share. */
#pragma once

#include <libsoup/soup.h>

#include "net/net.h"

#define NET_MAX_REDIRECTS 5

NetFailure net_failure_of(const GError *error);
/* As NetReply has it. */
int net_retry_after(SoupMessageHeaders *headers);
/* An ordinary close would first read all that is left, however much or slow. */
void net_hang_up(GInputStream *stream);
