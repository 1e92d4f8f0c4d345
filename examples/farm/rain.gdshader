// Slanting rain over the village, except in its open rooms.
shader_type canvas_item;
render_mode unshaded;

// The left, top, right and bottom of each.
uniform vec4 rooms[4];

varying vec2 point;

float noise(vec2 cell) {
	return fract(sin(dot(mod(cell, 64.0), vec2(12.9898, 78.233))) * 4375.85);
}

void vertex() {
	point = VERTEX;
}

void fragment() {
	float across = (point.x + point.y * 0.25) / 9.0;
	float column = floor(across);
	float along = (point.y - TIME * 380.0) / 90.0 + noise(vec2(column, 1.0)) * 7.0;
	float streak = smoothstep(0.78, 1.0, fract(along)) * smoothstep(0.12, 0.03, abs(fract(across) - 0.5));
	float alpha = streak * step(0.45, noise(vec2(column, floor(along))));
	for (int i = 0; i < 4; i++) {
		vec2 inside = step(rooms[i].xy, point) * step(point, rooms[i].zw);
		alpha *= 1.0 - inside.x * inside.y;
	}
	COLOR = vec4(0.88, 0.94, 1.0, alpha * 0.8);
}
