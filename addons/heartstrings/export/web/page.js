// Loads the core beside Godot, and gives GDScript `window.HeartstringsPage`.
// The export defines PACK: the runtime's `url`, from this script's own, and its `size`; and
// in `game`, what godot_files.js knows Godot's own pack by.

const packUrl = new URL(PACK.url, document.currentScript?.src || location.href).href;
const packName = decodeURIComponent(PACK.url.split('?')[0]);

let core = null;
let restart = null;

/** Downloads the pack, unpacking as it comes, and tells `report` how many bytes have come. */
async function download(cache, report) {
	let loaded = 0;
	let problem = 'is damaged';
	const lost = (error) => {
		problem = `could not be downloaded (${error.message})`;
		throw error;
	};
	try {
		const response = await fetch(packUrl, { cache }).catch(lost);
		if (!response.ok) {
			lost(new Error(`HTTP ${response.status}`));
		}
		const reader = response.body.getReader();
		const files = await unpack(new ReadableStream({
			async pull(stream) {
				const { done, value } = await reader.read().catch(lost);
				if (done) {
					stream.close();
					return;
				}
				stream.enqueue(value);
				report(Math.min(loaded += value.length, PACK.size));
			},
			cancel: () => reader.cancel(),
		}));
		if (loaded === PACK.size) {
			return files;
		}
	} catch (error) {
		console.warn(error);
	}
	throw new Error(`The file ${packName} ${problem}.`);
}

/** Godot's service worker keeps whatever it was sent, even an error page. */
async function forgetCachedPack() {
	try {
		for (const name of await caches.keys()) {
			await (await caches.open(name)).delete(packUrl);
		}
	} catch {
		// This page is allowed no caches, so there is nothing to forget.
	}
}

async function startInPage(files) {
	const urlOf = (data, type) => URL.createObjectURL(new Blob([data], { type }));
	const urls = {
		api: urlOf(files.get('pyodide.mjs'), 'text/javascript'),
		engine: urlOf(files.get('pyodide.asm.mjs'), 'text/javascript'),
		folder: urlOf(files.get('pyodide.asm.wasm'), 'application/wasm'),
		empty: urlOf('', 'application/zip'),
	};
	try {
		// Pyodide adds the .wasm file's name to the folder, where it becomes a harmless fragment.
		core = startCore(await startPython(files, { ...urls, folder: `${urls.folder}#` }));
		restart = () => startInPage(files);
	} catch (error) {
		console.error(error);
		const cause = String(error.message).trim().split('\n').pop();
		throw new Error(`This browser could not start a part of the game (${cause}).`);
	} finally {
		Object.values(urls).forEach((url) => URL.revokeObjectURL(url));
	}
}

async function loadCore(report) {
	if (!window.DecompressionStream) {
		throw new Error('This browser is too old to run the game.');
	}
	const files = await download('default', report).catch(async () => {
		await forgetCachedPack();
		return download('reload', report);
	});
	await startInPage(files);
}

window.HeartstringsPage = {
	/** The error that the latest request ended in, if it had no reply. */
	fault: '',

	/** Drops the world. False while Python is starting again, after it has crashed. */
	reset() {
		try {
			core?.reset();
		} catch {
			core = null;
			restart().catch(showFailure);
		}
		return core !== null;
	},

	/** The reply to a request, both as base64; or "" with the cause in `fault`. */
	answer(request) {
		try {
			return core.answer(request);
		} catch (error) {
			this.fault = String(error.message);
			this.reset();
			return '';
		}
	},

	/** Asks the player for a file, and calls `done` with its name, its contents and any problem. */
	pickFile(maxBytes, done) {
		const input = Object.assign(document.createElement('input'), { type: 'file', hidden: true });
		const finish = (name, data, problem) => {
			input.remove();
			done(name, data, problem);
		};
		input.oncancel = () => finish('', null, '');
		input.onchange = () => {
			const [file] = input.files;
			if (file.size > maxBytes) {
				finish(file.name, null, 'the file is too large to be a save.');
				return;
			}
			file.arrayBuffer().then(
				(data) => finish(file.name, data, ''),
				() => finish(file.name, null, 'the file cannot be read.'),
			);
		};
		// Without a recent click the browser would open nothing, and never say so.
		if (navigator.userActivation?.isActive === false) {
			setTimeout(finish, 0, 'upload_save', null, 'a browser allows it only right after a click.');
			return;
		}
		document.body.append(input);
		input.click();
	},
};

window.Engine = engineThatLoads(window.Engine, loadCore, PACK.size, PACK.game);
