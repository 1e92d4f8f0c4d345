// Watches the downloads of Godot's own .wasm and .pck files. Godot waits for ever for one that is
// cut off, and leaves a blank page if its pack is damaged.

const GONE = [401, 403, 404, 410];
const PACK_MAGIC = 0x43504447;

async function sha256(bytes) {
	const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes));
	return [...digest].map((byte) => byte.toString(16).padStart(2, '0')).join('');
}

/**
 * A pack is its files, and then a directory with their checksums. If both differ from the export's,
 * it is a later pack that was put in its place. If only one does, it is damaged.
 */
async function isWholePack(buffer, exported) {
	const header = new DataView(buffer);
	if (buffer.byteLength < exported.directoryField + 8 || header.getUint32(0, true) !== PACK_MAGIC) {
		return false;
	}
	const directory = Number(header.getBigUint64(exported.directoryField, true));
	if (directory >= buffer.byteLength) {
		return false;
	}
	if (!crypto.subtle) {
		return true;
	}
	const parts = [new Uint8Array(buffer, 0, directory), new Uint8Array(buffer, directory)];
	const [files, list] = await Promise.all(parts.map(sha256));
	return (files === exported.files) === (list === exported.directory);
}

async function checkDownload(name, response, exportedPack) {
	const lost = (cause) => {
		throw new Error(`The file ${name} could not be downloaded (${cause}).`);
	};
	if (!response.ok) {
		// After any other answer, Godot's next try may work.
		return GONE.includes(response.status) && lost(`HTTP ${response.status}`);
	}
	const cutOff = () => lost('it was cut off');
	if (name !== exportedPack.name) {
		return response.clone().body.pipeTo(new WritableStream()).catch(cutOff);
	}
	if (!await isWholePack(await response.clone().arrayBuffer().catch(cutOff), exportedPack)) {
		throw new Error(`The file ${name} is damaged.`);
	}
	return true;
}

/** Begins one of Godot's steps, and gives its promise and one for the check of its downloads. */
function withDownloadsChecked(begin, exportedPack) {
	const realFetch = window.fetch;
	const checks = [];
	window.fetch = (url, ...options) => {
		const answer = realFetch.call(window, url, ...options);
		const name = String(url).split('?')[0].split('/').pop();
		if (name === exportedPack.name || name.endsWith('.wasm')) {
			checks.push(answer.then((response) => checkDownload(name, response, exportedPack), () => {}));
		}
		return answer;
	};
	try {
		return [begin(), Promise.all(checks)];
	} finally {
		window.fetch = realFetch;
	}
}
