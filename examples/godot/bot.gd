# Usage: godot3-server --script bot.gd --host=HOST --port=PORT --copies=COPIES
# Walks in a circle. Each packet carries the newest COPIES inputs, so that one lost packet need not lose an input.
extends SceneTree

const Rules := preload("rules.gd")

var peer := NetworkedMultiplayerENet.new()
var copies := int(Rules.option("copies"))
var position := Vector2.ZERO
var last_input := 0
# The inputs that the server has not answered yet, and where each one was predicted to lead.
var pending := []
var predicted := {}


func _initialize() -> void:
	peer.transfer_mode = NetworkedMultiplayerPeer.TRANSFER_MODE_UNRELIABLE_ORDERED
	peer.set_target_peer(NetworkedMultiplayerPeer.TARGET_PEER_SERVER)
	peer.connect("connection_failed", self, "_give_up")
	peer.connect("server_disconnected", self, "_give_up")
	if peer.create_client(Rules.option("host"), int(Rules.option("port"))) != OK:
		_give_up()


func _give_up() -> void:
	print("No connection to the server")
	quit(1)


func _idle(_delta: float) -> bool:
	peer.poll()
	while peer.get_available_packet_count() > 0:
		_reconcile(peer.get_var())
	return false


func _iteration(_delta: float) -> bool:
	if peer.get_connection_status() == NetworkedMultiplayerPeer.CONNECTION_CONNECTED:
		last_input += 1
		var input := {"number": last_input, "heading": last_input / 30.0}
		pending.append(input)
		_predict(input)
		peer.put_var(pending.slice(int(max(0, pending.size() - copies)), pending.size() - 1))
	return false


func _predict(input: Dictionary) -> void:
	position = Rules.walk(position, input.heading)
	predicted[input.number] = position


func _reconcile(snapshot: Dictionary) -> void:
	if not predicted.has(snapshot.last_input):
		return
	var miss: float = predicted[snapshot.last_input].distance_to(snapshot.position)
	if miss > 0.1:
		print("Prediction miss: %.1f" % miss)
	while not pending.empty() and pending[0].number <= snapshot.last_input:
		print("Checked input %d" % pending.pop_front().number)
	position = snapshot.position
	predicted.clear()
	for input in pending:
		_predict(input)
