/* by_hand.h: datagrams that the real client would not send, or not in that order. */
#pragma once

#include "net/udp/notice.h"
#include "net/udp/socket.h"

enum { CONNECT_SIZE = 56 };

void by_hand_write_connect(uint8_t datagram[CONNECT_SIZE], uint32_t cookie, uint32_t connect_id);
void by_hand_send_notice(UdpSocket socket, NetAddress to, const Notice *notice);
void by_hand_send_connect(UdpSocket socket, NetAddress to, uint32_t cookie, uint32_t connect_id);

/* Skips whatever else has arrived. */
bool by_hand_receive_notice(UdpSocket socket, Notice *notice, NetAddress *from);
