package dev.lagbench.node;

/** Netcode with one server, and a client for each player. */
public non-sealed interface ServerNetcode extends Netcode {
    Client client(ClientNode node);

    Server server(ServerNode node);
}
