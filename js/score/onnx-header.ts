import { PbfReader } from "pbf";
import type { Label } from "../api/types.js";

// Field numbers of onnx.proto.
const MODEL = { producerName: 2, producerVersion: 3, graph: 7 };
const GRAPH_NODE = 1;
const NODE_ATTRIBUTE = 5;
const ATTRIBUTE = { name: 1, ints: 8, strings: 9 };

/** What the runtime does not tell: who saved the model, and the class of each of a classifier's scores. */
export function readOnnxHeader(bytes: Uint8Array): { producer?: string; classes?: Label[] } {
  const reader = new PbfReader(bytes);
  const producer: string[] = [];
  const classLists = new Map<string, Label[]>();
  const inside = (wanted: number, read: () => void) => () =>
    reader.readMessage((field) => field === wanted && read(), null);

  const readAttribute = () => {
    let name = "";
    const values: Label[] = [];
    reader.readMessage((field) => {
      if (field === ATTRIBUTE.name) name = reader.readString();
      else if (!name.startsWith("classlabels_")) return;
      else if (field === ATTRIBUTE.ints) reader.readPackedVarint(values as number[], true);
      else if (field === ATTRIBUTE.strings) values.push(reader.readString());
    }, null);
    if (values.length > 0) classLists.set(JSON.stringify(values), values);
  };
  reader.readFields((field) => {
    if (field === MODEL.producerName || field === MODEL.producerVersion) producer.push(reader.readString());
    if (field === MODEL.graph) inside(GRAPH_NODE, inside(NODE_ATTRIBUTE, readAttribute))();
  }, null);
  return {
    producer: producer.join(" ").trim() || undefined,
    classes: classLists.size === 1 ? [...classLists.values()][0] : undefined,
  };
}
