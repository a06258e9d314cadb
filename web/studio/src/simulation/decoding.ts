// Rewrites a glTF file's Draco and meshopt data as plain buffers, with three.js's decoders.

import type { BufferGeometry, InterleavedBufferAttribute } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { DRACO_GLTF_CONFIG, DRACOLoader } from "three/addons/loaders/DRACOLoader.js";

const draco = "KHR_draco_mesh_compression";
const meshopts = ["EXT_meshopt_compression", "KHR_meshopt_compression"];

/** The importer's own limit. A few bytes of a file can ask for any amount. */
const mostBytes = 512 << 20;

/** By `componentType`. */
const arrayTypes: Record<number, string> = {
  5120: "Int8Array",
  5121: "Uint8Array",
  5122: "Int16Array",
  5123: "Uint16Array",
  5125: "Uint32Array",
  5126: "Float32Array",
};

interface Span {
  buffer: number;
  byteOffset?: number;
  byteLength: number;
}

interface View extends Span {
  byteStride?: number | undefined;
  extensions?: Record<string, Span & { byteStride: number; count: number; mode: string; filter?: string }>;
}

interface Primitive {
  attributes: Record<string, number>;
  indices?: number;
  mode?: number;
  extensions?: Record<string, { bufferView: number; attributes: Record<string, number> }>;
}

/** As much of a glTF file's JSON as is used here. */
export interface Gltf {
  extensionsRequired?: string[];
  extensionsUsed?: string[];
  buffers: { uri?: string; byteLength: number }[];
  bufferViews: View[];
  accessors: { componentType: number }[];
  meshes?: { primitives: Primitive[] }[];
}

/** three.js's types leave out the method that its own glTF loader calls. */
interface DracoDecoder {
  decodeGeometry(bytes: ArrayBuffer, task: object): Promise<BufferGeometry>;
}

/** Changes `json`. `buffers` has the bytes of each of its buffers, and the decoded ones are added to it. */
export async function decode(json: Gltf, buffers: Uint8Array<ArrayBuffer>[]): Promise<void> {
  await decodeMeshopt(json, buffers);
  const loader = new DRACOLoader().setDecoderPath(DRACO_GLTF_CONFIG);
  try {
    for (const primitive of json.meshes?.flatMap((mesh) => mesh.primitives) ?? [])
      await decodeDraco(json, buffers, primitive, loader as unknown as DracoDecoder);
  } finally {
    loader.dispose();
  }
  for (const list of ["extensionsRequired", "extensionsUsed"] as const)
    json[list] = json[list]?.filter((name) => name !== draco && !meshopts.includes(name));
}

async function decodeMeshopt(json: Gltf, buffers: Uint8Array<ArrayBuffer>[]): Promise<void> {
  await MeshoptDecoder.ready;
  let total = 0;
  for (const [index, view] of json.bufferViews.entries()) {
    const packed = meshopts.map((name) => view.extensions?.[name]).find(Boolean);
    if (!packed) continue;
    const { count, byteStride, mode, filter } = packed;
    total += count * byteStride;
    if (total > mostBytes) throw new Error("they pass the limit of 512 MiB");
    const plain = new Uint8Array(count * byteStride);
    MeshoptDecoder.decodeGltfBuffer(plain, count, byteStride, bytesOf(buffers, packed), mode, filter);
    json.bufferViews[index] = addBuffer(buffers, plain, view.byteStride);
  }
}

async function decodeDraco(
  json: Gltf,
  buffers: Uint8Array<ArrayBuffer>[],
  primitive: Primitive,
  decoder: DracoDecoder,
) {
  const packed = primitive.extensions?.[draco];
  if (!packed) return;
  const accessorOf = (name: string) => json.accessors[primitive.attributes[name] ?? -1];
  const types = Object.keys(packed.attributes).map((name) => [
    name,
    arrayTypes[accessorOf(name)?.componentType ?? 5126],
  ]);
  const task = { attributeIDs: packed.attributes, attributeTypes: Object.fromEntries(types), useUniqueIDs: true };
  const geometry = await decoder.decodeGeometry(
    bytesOf(buffers, json.bufferViews[packed.bufferView] as View).buffer,
    task,
  );

  const addAccessor = (fields: { componentType: number; count: number }, array: ArrayBufferView, stride?: number) => {
    const bytes = new Uint8Array(array.buffer as ArrayBuffer, array.byteOffset, array.byteLength);
    const bufferView = json.bufferViews.push(addBuffer(buffers, bytes, stride)) - 1;
    return json.accessors.push(Object.assign(fields, { bufferView, byteOffset: 0 })) - 1;
  };
  for (const [name, attribute] of Object.entries(geometry.attributes)) {
    const { array, count, data } = attribute as InterleavedBufferAttribute;
    const given = accessorOf(name);
    if (given)
      primitive.attributes[name] = addAccessor(
        { ...given, count },
        array,
        data && data.stride * array.BYTES_PER_ELEMENT,
      );
  }
  if (geometry.index) {
    const triangles = { type: "SCALAR", componentType: 5125, count: geometry.index.count };
    Object.assign(primitive, { mode: 4, indices: addAccessor(triangles, Uint32Array.from(geometry.index.array)) });
  }
  delete primitive.extensions?.[draco];
}

/** A copy, which a decoder may take away. */
function bytesOf(
  buffers: Uint8Array<ArrayBuffer>[],
  { buffer, byteOffset = 0, byteLength }: Span,
): Uint8Array<ArrayBuffer> {
  return buffers[buffer]?.slice(byteOffset, byteOffset + byteLength) ?? new Uint8Array();
}

function addBuffer(buffers: Uint8Array<ArrayBuffer>[], bytes: Uint8Array<ArrayBuffer>, byteStride?: number): View {
  return { buffer: buffers.push(bytes) - 1, byteLength: bytes.length, byteStride };
}
