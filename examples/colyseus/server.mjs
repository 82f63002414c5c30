// A Colyseus room in which each player walks along a line. The server moves a player one step for each input.
import { defineRoom, defineServer, Room } from "@colyseus/core";
import { schema } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";

const Player = schema({ steps: "uint32" });
const Field = schema({ players: { map: Player } });

class FieldRoom extends Room {
  state = new Field();

  onCreate() {
    this.patchRate = 50;
    this.onMessage("step", (client) => {
      this.state.players.get(client.sessionId).steps++;
    });
  }

  onJoin(client) {
    this.state.players.set(client.sessionId, new Player({ steps: 0 }));
  }

  onLeave(client) {
    this.state.players.delete(client.sessionId);
  }
}

const server = defineServer({
  greet: false,
  transport: new WebSocketTransport(),
  rooms: { field: defineRoom(FieldRoom) },
});
await server.listen(Number(process.argv[2]), "127.0.0.1");
