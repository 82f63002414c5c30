# What the server and the bot share. Positions are in centimetres.

const STEP := 10.0


static func walk(from: Vector2, heading: float) -> Vector2:
	return from + Vector2(STEP, 0).rotated(heading)


# The value of --NAME=VALUE on the command line.
static func option(name: String) -> String:
	var prefix := "--%s=" % name
	for argument in OS.get_cmdline_args():
		if argument.begins_with(prefix):
			return argument.trim_prefix(prefix)
	return ""
