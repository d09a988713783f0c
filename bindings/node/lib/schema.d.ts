// The shape of generated/abi.js.

/** A C pointer. */
export type Pointer = bigint;
export type Argument = Pointer | string | number | boolean | Uint8Array | null;

export interface Value {
  /** As in bindings/generate/vocabulary.py. */
  kind: string;
  /** The C name of its enum, row or handle. */
  type?: string;
}

export interface FunctionEntry {
  result: string;
  parameters: string[];
  /** The types of the handles that it gives. */
  outs: string[];
}

export interface RowEntry {
  layout: Record<string, string>;
  /** A partner is a repo's type, or the number of a row's children. */
  fields: (Value & { name: string; member: string; partner: string })[];
}

export interface Property extends Value {
  name: string;
  source: "getter" | "info" | "row" | "rows" | "strings";
  getter: string;
}

export interface ResultEntry {
  /** Children come before their parents. */
  lists: Property[];
  properties: Property[];
}

export interface OptionEntry {
  setter: string;
  isEach: boolean;
  /** None for a switch that is only ever turned on, and two for a key and its value. */
  values: Value[];
}
