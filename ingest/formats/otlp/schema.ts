import protobuf from "protobufjs";
import { Refusal } from "@/core/refusal";

// The fields that Skillwatch reads, under OTLP's numbers. Records stay bytes until their turn, so that a
// damaged one spares the others. Nothing is recursive, and proto2 tolerates a string that is not UTF-8.
const { root } = protobuf.parse(`
  syntax = "proto2";
  message Request { repeated Batch batches = 1; }
  message Batch { optional Resource resource = 1; repeated Scope scopes = 2; }
  message Resource { repeated KeyValue attributes = 1; }
  message Scope { repeated bytes records = 2; }

  message LogRecord {
    optional fixed64 time_unix_nano = 1;
    optional int32 severity_number = 2;
    optional Value body = 5;
    repeated KeyValue attributes = 6;
    optional bytes trace_id = 9;
    optional bytes span_id = 10;
    optional fixed64 observed_time_unix_nano = 11;
    optional string event_name = 12;
  }
  message Span {
    optional bytes trace_id = 1;
    optional bytes span_id = 2;
    optional string name = 5;
    optional fixed64 start_time_unix_nano = 7;
    optional fixed64 end_time_unix_nano = 8;
    repeated KeyValue attributes = 9;
    repeated SpanEvent events = 11;
    optional SpanStatus status = 15;
  }
  message SpanEvent { optional fixed64 time_unix_nano = 1; optional string name = 2; repeated KeyValue attributes = 3; }
  message SpanStatus { optional string message = 2; optional int32 code = 3; }

  message KeyValue { optional string key = 1; optional Value value = 2; }
  message Value {
    optional string string_value = 1;
    optional bool bool_value = 2;
    optional int64 int_value = 3;
    optional double double_value = 4;
    optional List array_value = 5;
  }
  message List { repeated Item values = 1; }
  message Item { optional string string_value = 1; }

  message Response { optional PartialSuccess partial_success = 1; }
  message PartialSuccess { optional int64 rejected = 1; optional string error_message = 2; }
  message Status { optional int32 code = 1; optional string message = 2; }
`);

type Message = "Request" | "LogRecord" | "Span" | "Response" | "Status";

/** Two bytes make an object. A full body of real telemetry has about 3,000,000 fields. */
const MOST_FIELDS = 4_000_000;
const MOST_FIELDS_AT_ONCE = 500_000;

/** Decodes the messages of one request to the shape of OTLP's JSON, within one budget of fields. */
export function protobufDecoder(): (message: Message, bytes: Uint8Array) => Record<string, unknown> {
  let fields = 0;
  return (message, bytes) => {
    const most = Math.min(MOST_FIELDS, fields + MOST_FIELDS_AT_ONCE);
    const reader = protobuf.Reader.create(bytes);
    const readTag = reader.tag;
    reader.tag = () => {
      if (++fields > most)
        throw new Refusal(413, "too_large", "The body holds too many fields. Send smaller batches.");
      return readTag.call(reader);
    };
    const type = root.lookupType(message);
    return type.toObject(type.decode(reader), { longs: String });
  };
}

export const encodeProtobuf = (message: Message, fields: object): Uint8Array =>
  root.lookupType(message).encode(fields).finish();
