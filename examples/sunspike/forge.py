"""Writes the gun's model and sound under content/sunspike. Any glTF and WAV exporter would do as well."""

import base64
import json
import math
import random
import struct
import wave
from pathlib import Path

OUT = Path(__file__).parent / "content" / "sunspike"

# Each material's colour, metal and emission, then its blocks. A block joins two upright rectangles,
# each (z, y, width, height) in metres. The origin is the grip, and the muzzle points along -Z.
MATERIALS = [
    ((0.1, 0.13, 0.2), 0.3, None, [
        ((0.07, 0.06, 0.04, 0.05), (-0.2, 0.06, 0.056, 0.08)),
        ((-0.2, 0.09, 0.056, 0.02), (-0.58, 0.094, 0.012, 0.006)),
        ((-0.2, 0.034, 0.056, 0.028), (-0.66, 0.048, 0.01, 0.006)),
        ((0.23, 0.02, 0.026, 0.09), (0.07, 0.06, 0.034, 0.03)),
    ]),
    ((0.03, 0.035, 0.045), 0.5, None, [
        ((0.03, -0.02, 0.03, 0.1), (-0.018, -0.005, 0.03, 0.09)),
        ((-0.1, -0.01, 0.026, 0.1), (-0.16, 0.0, 0.026, 0.05)),
        ((0.0, 0.094, 0.02, 0.016), (-0.19, 0.104, 0.016, 0.012)),
    ]),
    ((1.0, 0.55, 0.05), 0.0, (1.0, 0.5, 0.05), [
        ((-0.2, 0.066, 0.03, 0.024), (-0.62, 0.07, 0.004, 0.004)),
        ((0.02, 0.062, 0.045, 0.008), (-0.19, 0.062, 0.058, 0.012)),
        ((-0.17, 0.119, 0.003, 0.018), (-0.18, 0.114, 0.003, 0.008)),
    ]),
]
FACES = [(0, 1, 2, 3), (7, 6, 5, 4), (0, 4, 5, 1), (1, 5, 6, 2), (2, 6, 7, 3), (3, 7, 4, 0)]


def triangles(block):
    signs = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
    corners = [(sx * w / 2, y + sy * h / 2, z) for z, y, w, h in block for sx, sy in signs]
    return [corners[face[corner]] for face in FACES for corner in (0, 1, 2, 0, 2, 3)]


def model():
    data, views, accessors, materials = b"", [], [], []
    for color, metal, emission, blocks in MATERIALS:
        points = [point for block in blocks for point in triangles(block)]
        packed = b"".join(struct.pack("<3f", *point) for point in points)
        axes = list(zip(*struct.iter_unpack("<3f", packed)))
        bounds = {"min": [min(axis) for axis in axes], "max": [max(axis) for axis in axes]}
        accessors.append({"bufferView": len(views), "componentType": 5126, "type": "VEC3", "count": len(points), **bounds})
        views.append({"buffer": 0, "byteOffset": len(data), "byteLength": len(packed)})
        surface = {"baseColorFactor": [*color, 1], "metallicFactor": metal, "roughnessFactor": 0.4}
        materials.append({"pbrMetallicRoughness": surface, "emissiveFactor": emission or (0, 0, 0)})
        data += packed
    uri = "data:application/octet-stream;base64," + base64.b64encode(data).decode()
    primitives = [{"attributes": {"POSITION": index}, "material": index} for index in range(len(materials))]
    return {
        "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"name": "sunspike", "mesh": 0}],
        "meshes": [{"primitives": primitives}], "materials": materials, "accessors": accessors, "bufferViews": views,
        "buffers": [{"byteLength": len(data), "uri": uri}],
    }


def shot(rate, seconds):
    """A crack, a thump and a falling chime."""
    noise = random.Random(1)
    for index in range(int(rate * seconds)):
        t = index / rate
        crack = noise.uniform(-1, 1) * math.exp(-t * 55)
        thump = math.sin(math.tau * (60 * t + 4 * (1 - math.exp(-t * 30)))) * math.exp(-t * 16)
        chime = math.sin(math.tau * (1500 * t - 700 * t * t)) * math.exp(-t * 9)
        yield int(32767 * (0.35 * crack + 0.42 * thump + 0.2 * chime) * (1 - t / seconds))


(OUT / "sunspike.gltf").write_text(json.dumps(model()) + "\n")
with wave.open(str(OUT / "shot.wav"), "wb") as file:
    file.setparams((1, 2, 16000, 0, "NONE", ""))
    file.writeframes(b"".join(struct.pack("<h", sample) for sample in shot(16000, 0.35)))
