# Usage: godot3-server --script server.gd --port=PORT
# Runs each numbered input once, and answers with the player's position. It does not wait for an input that is missing.
extends SceneTree

const Rules := preload("rules.gd")


class Player:
	var position := Vector2.ZERO
	var last_input := 0


var peer := NetworkedMultiplayerENet.new()
var players := {}


func _initialize() -> void:
	var port := int(Rules.option("port"))
	peer.set_bind_ip("127.0.0.1")
	peer.transfer_mode = NetworkedMultiplayerPeer.TRANSFER_MODE_UNRELIABLE_ORDERED
	peer.server_relay = false
	if peer.create_server(port) != OK:
		quit(1)
		return
	peer.connect("peer_connected", self, "_join")
	peer.connect("peer_disconnected", self, "_leave")
	print("Listening on port %d" % port)


func _join(id: int) -> void:
	players[id] = Player.new()


func _leave(id: int) -> void:
	players.erase(id)


func _idle(_delta: float) -> bool:
	peer.poll()
	while peer.get_available_packet_count() > 0:
		var id := peer.get_packet_peer()
		var inputs: Array = peer.get_var()
		if players.has(id):
			_run(id, inputs)
	return false


func _run(id: int, inputs: Array) -> void:
	var player: Player = players[id]
	for input in inputs:
		if input.number > player.last_input:
			player.position = Rules.walk(player.position, input.heading)
			player.last_input = input.number
	peer.set_target_peer(id)
	peer.put_var({"last_input": player.last_input, "position": player.position})
