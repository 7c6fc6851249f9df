#include "hypercube/zeromq/invitation.h"
#include "hypercube/zeromq/socket.h"

static hc_wire *join(const char *endpoint, uint32_t board, hc_error *error)
{
    return hc_socket_connect(hc_socket_create(board), endpoint, error);
}

const hc_zeromq hc_zeromq_calls = {hc_socket_listen,       join,
                                   hc_invitation_create,   hc_invitation_folder,
                                   hc_invitation_withdraw, hc_invitation_destroy,
                                   hc_invitation_accept};
