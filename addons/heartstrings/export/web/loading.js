// Makes Godot's own `Engine` wait for the core, show its progress, and say when loading fails.
// It uses only the public API that every HTML shell starts a game with.

const STALL_MSEC = 20000;
const STALLED = 'The game has stopped loading. Check the connection. It goes on if more arrives.';

let notice = null;

/** Covers the page with a message and a Reload button; with no message, takes it away. */
function showNotice(message) {
	notice?.remove();
	notice = message ? document.createElement('div') : null;
	if (!notice) {
		return;
	}
	const text = Object.assign(document.createElement('p'), { textContent: message });
	const button = Object.assign(document.createElement('button'), { textContent: 'Reload' });
	button.style.cssText = 'font: inherit; padding: 0.5em 1.5em';
	button.onclick = () => location.reload();
	notice.id = 'heartstrings-notice';
	notice.setAttribute('role', 'alert');
	notice.style.cssText = 'position: fixed; inset: 0; z-index: 2147483647; display: grid;'
		+ 'place-content: center; justify-items: center; padding: 2em; text-align: center;'
		+ 'overflow-wrap: anywhere; background: #242424; color: #eee; font: 18px/1.4 sans-serif';
	notice.append(text, button);
	document.body.append(notice);
}

/** Tells the player, unless the shell does. */
function showFailure(error) {
	showNotice('');
	setTimeout(() => document.body.innerText.includes(error.message) || showNotice(error.message));
}

/** An `Engine` whose games start only once `load(report)` has fetched its `size` bytes and run. */
function engineThatLoads(GodotEngine, load, size, exportedPack) {
	const progress = { own: 0, loaded: 0, total: 0 };
	let onProgress = null;
	let ready = null;
	let waiting = 0;
	let stall = 0;
	let hasFailed = false;
	let fail = null;
	const failure = new Promise((_resolve, reject) => { fail = reject; });
	failure.catch((error) => {
		hasFailed = true;
		showFailure(error);
	});

	function restartStallTimer() {
		clearTimeout(stall);
		if (!hasFailed) {
			showNotice('');
			stall = waiting && setTimeout(() => hasFailed || showNotice(STALLED), STALL_MSEC);
		}
	}

	function report(change) {
		Object.assign(progress, change);
		restartStallTimer();
		if (!hasFailed) {
			// A total of 0 means that Godot does not know its own.
			onProgress?.(progress.loaded + progress.own, progress.total && progress.total + size);
		}
	}

	function watch(step) {
		waiting++;
		restartStallTimer();
		return Promise.race([step, failure]).finally(() => {
			waiting--;
			restartStallTimer();
		});
	}

	function checked(begin) {
		const [step, check] = withDownloadsChecked(begin, exportedPack);
		check.catch(fail);
		return Promise.all([step, check]).then(([result]) => result);
	}

	function takeProgress(config) {
		onProgress = config?.onProgress ?? onProgress;
		return { ...config, onProgress: (loaded, total) => report({ loaded, total }) };
	}

	// When Godot's own .wasm file is missing or damaged, its promise never settles.
	window.addEventListener('unhandledrejection', ({ reason }) => {
		if (waiting && reason instanceof WebAssembly.CompileError) {
			fail(new Error("The game's .wasm file is damaged, or this browser is too old for it."));
		} else if (waiting && /^Failed loading file/.test(reason?.message)) {
			fail(reason);
		}
	});

	function Engine(config) {
		const engine = new GodotEngine(takeProgress(config));
		const { init, preloadFile, start, startGame } = engine;
		// `start` and `startGame` both wait for `init`.
		engine.init = (basePath) => {
			const own = checked(() => init.call(engine, basePath));
			ready ??= load((bytes) => report({ own: bytes }));
			ready.catch(fail);
			return watch(Promise.all([own, ready])).then(() => {});
		};
		engine.preloadFile = (...given) => watch(checked(() => preloadFile.apply(engine, given)));
		engine.start = (override) => start.call(engine, takeProgress(override));
		engine.startGame = (override) => {
			const started = startGame.call(engine, takeProgress(override));
			started.catch(fail);
			return started;
		};
		return engine;
	}
	return Object.assign(Engine, GodotEngine);
}
