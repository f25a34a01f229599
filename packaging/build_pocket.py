"""Build dist/pocket, the static files that are Hardwon in a browser: `make pocket`. It needs Node.js."""

import base64
import gzip
import hashlib
import json
import shutil
import subprocess
import sys
from pathlib import Path
from string import Template

from icons import icon

import hardwon

ROOT = Path(__file__).resolve().parent.parent
SOURCE, PYODIDE = ROOT / "pocket", ROOT / "pocket/node_modules/pyodide"
WORK, SITE = ROOT / "build/pocket", ROOT / "dist/pocket"
PACKAGES, FILES = WORK / "packages", WORK / "files"
PLATFORM = ["--python-platform", "wasm32-pyemscripten_2026_0", "--python-version", "3.14"]
SERVERS_AND_TERMINALS_OWN = ("click", "h11", "uvicorn", "wcwidth")
LATER = "later.bundle"
PACKED_BYTES = 200_000  # above any file that the first page loads before there is a service worker
MEDIA_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
}


def uv(*arguments, typed=None):
    command = [sys.executable, "-m", "uv", "pip", *arguments, "--system-certs", "--quiet"]
    return subprocess.run(command, cwd=ROOT, input=typed, stdout=subprocess.PIPE, text=True, check=True).stdout


def install_packages():
    left_out = [f"--no-emit-package={name}" for name in (*SERVERS_AND_TERMINALS_OWN, "markupsafe")]
    pins = uv("compile", "pyproject.toml", "--constraints", "constraints.txt", *PLATFORM, *left_out)
    into_packages = ["install", "--no-deps", "--link-mode", "copy", "--target", PACKAGES]
    uv(*into_packages, "--only-binary", ":all:", *PLATFORM, "--requirements", "-", typed=pins)
    # MarkupSafe has no wheel for Pyodide, and works without its compiled part.
    uv(*into_packages, "--constraints", "constraints.txt", "--reinstall-package", "hardwon", "markupsafe", ".")
    for pattern in ("markupsafe/_speedups.*", "*.dist-info/RECORD", "*.dist-info/direct_url.json", "*/uv_*.json"):
        for file in PACKAGES.glob(pattern):
            file.unlink()
    hardwon.open(PACKAGES / "empty.db").close()  # so that a first start needs no migrations


def gather_files():
    shutil.copytree(SOURCE / "shell", FILES)
    shutil.copytree(PACKAGES / "hardwon/web/static", FILES / "static")
    (FILES / "pyodide").mkdir()
    for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"):
        shutil.copy(PYODIDE / name, FILES / "pyodide")
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())
    (FILES / "pyodide/pyodide-lock.json").write_text(json.dumps({**lock, "packages": {}}))  # nothing is fetched by it
    script = [ROOT / "packaging/pocket_bundles.py", f"/installed={PACKAGES}", f"/out={FILES}"]
    subprocess.run(["node", SOURCE / "run-python.js", *script], check=True)


def hosted(folder, file):
    """A file's line in release.json, and its bytes on the host. Not every host compresses, so large ones are packed."""
    data, path = file.read_bytes(), file.relative_to(folder).as_posix()
    is_packed = len(data) > PACKED_BYTES
    sent = gzip.compress(data, 7, mtime=0) if is_packed else data
    line = {
        "path": path,
        "source": f"{path}.packed" if is_packed else path,  # some hosts would unpack a .gz on the way
        "size": len(sent),
        "sha256": base64.b64encode(hashlib.sha256(sent).digest()).decode(),
        "type": MEDIA_TYPES.get(file.suffix, "application/octet-stream"),
        "isLater": path == LATER,
    }
    return line, sent


def publish(folder, site):
    """Lay out a site, with the files of `folder` as its version. Gives release.json, which versions.js reads."""
    files = [hosted(folder, file) for file in sorted(folder.rglob("*")) if file.is_file()]
    lines, page = [line for line, _ in files], (SOURCE / "index.html").read_text(encoding="utf-8")
    version = "v-" + hashlib.sha256(json.dumps([page, lines]).encode()).hexdigest()[:12]
    release = {"version": version, "page": Template(page).substitute(version=version), "files": lines}
    shutil.rmtree(site, ignore_errors=True)
    for line, sent in files:
        (site / version / line["source"]).parent.mkdir(parents=True, exist_ok=True)
        (site / version / line["source"]).write_bytes(sent)
    (site / "index.html").write_text(release["page"], encoding="utf-8")
    (site / "release.json").write_text(json.dumps(release))
    for name in ("service-worker.js", "manifest.json"):
        shutil.copy(SOURCE / name, site)
    for pixels in (192, 512):
        icon(pixels).save(site / f"icon-{pixels}.png")
    return release


def main():
    shutil.rmtree(WORK, ignore_errors=True)
    install_packages()
    gather_files()
    files = publish(FILES, SITE)["files"]
    first, later = (sum(file["size"] for file in files if file["isLater"] == is_later) for is_later in (False, True))
    print(f"{SITE}: {first / 1e6:.1f} MB at first, and {later / 1e6:.1f} MB later")


if __name__ == "__main__":
    main()
