package dev.lagbench.node;

/** Netcode with no server: every player runs the whole world, and sends to the others directly. */
public non-sealed interface PeerNetcode extends Netcode {
    Peer peer(PeerNode node);
}
