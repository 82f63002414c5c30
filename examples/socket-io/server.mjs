// A socket.io game of hot potato: whoever holds it passes it on at once, through the server, to the next player.
import { createServer } from "node:http";
import { Server } from "socket.io";

const [port, seats] = process.argv.slice(2).map(Number);
const http = createServer();
const players = [];

new Server(http).on("connection", (socket) => {
  const seat = players.push(socket) - 1;
  socket.on("pass", () => players[(seat + 1) % seats].emit("potato"));
  if (players.length === seats) {
    players[0].emit("potato");
  }
});

http.listen(port, "127.0.0.1");
