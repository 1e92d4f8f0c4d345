extends "exchange.gd"
## An exchange through the browser's own fetch. Godot's client there never aborts a request, so a
## server would go on writing, and billing for, an answer that nobody wants.

# A browser gives a page no reason for a failure, so `whyNot` finds one. A request in the mode
# "no-cors" succeeds if anything answers at all.
const _SCRIPT := """
window.HeartstringsFetch ??= {
	async whyNot(url, isLocal, signal) {
		try {
			await fetch(url, { mode: "no-cors", signal });
			return "cors";
		} catch {}
		const { protocol, hostname } = new URL(url);
		const isLoopback = /^(localhost|127[.].*|.::1.)$/.test(hostname);
		if (location.protocol === "https:" && protocol === "http:" && !isLoopback) return "blocked";
		if (!isLocal) return "";
		for (const name of [isLoopback ? "loopback-network" : "local-network", "local-network-access"]) {
			try {
				return (await navigator.permissions.query({ name })).state === "denied" ? "blocked" : "";
			} catch {}
		}
		return "";
	},
	start(url, headers, body, isLocal) {
		const control = new AbortController(), signal = control.signal, chunks = [];
		const exchange = {
			status: 0, retryAfter: "", why: "", isOver: false,
			next: () => chunks.shift() ?? null,
			abort: () => control.abort(),
		};
		const run = async () => {
			const init = { headers: JSON.parse(headers), signal };
			const response = await fetch(url, body ? { ...init, method: "POST", body } : init);
			exchange.retryAfter = response.headers.get("retry-after") ?? "";
			exchange.status = response.status;
			const reader = response.body.getReader();
			for (let part; !(part = await reader.read()).done; ) chunks.push(part.value);
		};
		run()
			.catch(async () => {
				if (exchange.status || signal.aborted) return;
				exchange.why = await this.whyNot(url, isLocal, signal).catch(() => "");
			})
			.then(() => (exchange.isOver = true));
		return exchange;
	},
};
undefined;
"""
const _CAUSES: Dictionary[String, StringName] = {"cors": Causes.CORS, "blocked": Causes.BLOCKED}

var _fetch: JavaScriptObject


func start(address: HsAddress, path: String, headers: Dictionary, body: String) -> void:
	JavaScriptBridge.eval(_SCRIPT, true)
	var page: JavaScriptObject = JavaScriptBridge.get_interface("window").HeartstringsFetch
	var url := address.origin() + address.path + path
	_fetch = page.start(url, JSON.stringify(headers), body, address.is_local())


func read() -> PackedByteArray:
	status = int(_fetch.status)
	retry_after = _fetch.retryAfter
	var chunk: JavaScriptObject = _fetch.next()
	if chunk:
		return JavaScriptBridge.js_buffer_to_packed_byte_array(chunk)
	is_over = _fetch.isOver
	cause = _CAUSES.get(_fetch.why, cause)
	return PackedByteArray()


func close() -> void:
	super()
	_fetch.abort()
