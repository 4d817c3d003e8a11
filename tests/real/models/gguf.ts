// conda-forge's llama.cpp has no converter, and the one in its source needs PyTorch.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const ALIGNMENT = 32;
const VALUE = { uint32: 4, int32: 5, float32: 6, bool: 7, string: 8, array: 9 };
const TENSOR = { f32: 0, bf16: 30 };
const TOKEN = { normal: 1, control: 3 };

const NAMES: Record<string, string> = {
  embed_tokens: 'token_embd',
  norm: 'output_norm',
  input_layernorm: 'attn_norm',
  post_attention_layernorm: 'ffn_norm',
  'self_attn.q_proj': 'attn_q',
  'self_attn.k_proj': 'attn_k',
  'self_attn.v_proj': 'attn_v',
  'self_attn.o_proj': 'attn_output',
  'mlp.gate_proj': 'ffn_gate',
  'mlp.up_proj': 'ffn_up',
  'mlp.down_proj': 'ffn_down',
};

const u32 = (value: number) => Buffer.from(Uint32Array.of(value).buffer);
const u64 = (value: number) => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
const text = (value: string) => Buffer.concat([u64(Buffer.byteLength(value)), Buffer.from(value)]);
const aligned = (bytes: Buffer) => Buffer.concat([bytes], Math.ceil(bytes.length / ALIGNMENT) * ALIGNMENT);

const whole = (value: number) => [u32(VALUE.uint32), u32(value)];
const real = (value: number) => [u32(VALUE.float32), Buffer.from(Float32Array.of(value).buffer)];
const words = (value: string) => [u32(VALUE.string), text(value)];
const list = (type: number, items: Buffer[]) => [u32(VALUE.array), u32(type), u64(items.length), Buffer.concat(items)];

/** Hugging Face rotates a head's two halves against each other, and llama.cpp rotates neighbouring rows. */
function interleaveHalves(data: Buffer, rows: number, headRows: number): Buffer {
  const width = data.length / rows;
  const reordered = Array.from({ length: rows }, (_, row) => {
    const inHead = row % headRows;
    const source = row - inHead + (inHead % 2) * (headRows / 2) + Math.floor(inHead / 2);
    return data.subarray(source * width, (source + 1) * width);
  });
  return Buffer.concat(reordered);
}

const widenToF32 = (data: Buffer) =>
  Buffer.from(Uint32Array.from({ length: data.length / 2 }, (_, index) => data.readUInt16LE(index * 2) << 16).buffer);

function tensorsOf(safetensors: Buffer, headRows: number) {
  const start = 8 + Number(safetensors.readBigUInt64LE());
  const { __metadata__, ...index } = JSON.parse(safetensors.toString('utf8', 8, start));
  return Object.entries<{ shape: [number, number?]; data_offsets: [number, number] }>(index).map(([key, entry]) => {
    const [, layer, part = ''] = /^model\.(?:layers\.(\d+)\.)?(.+)\.weight$/.exec(key) ?? [];
    const { shape, data_offsets: offsets } = entry;
    const data = safetensors.subarray(start + offsets[0], start + offsets[1]);
    const name = `${layer ? `blk.${layer}.` : ''}${NAMES[part]}.weight`;
    if (shape.length === 1) return { name, shape, type: TENSOR.f32, data: widenToF32(data) };
    const rotated = /[qk]_proj/.test(part);
    return { name, shape, type: TENSOR.bf16, data: rotated ? interleaveHalves(data, shape[0], headRows) : data };
  });
}

/** Writes SmolLM2's own files, a Llama in BF16, as one GGUF file of version 3. */
export function convertToGguf(folder: string, target: string): void {
  const json = (file: string) => JSON.parse(readFileSync(join(folder, file), 'utf8'));
  const config = json('config.json');
  const { model, added_tokens } = json('tokenizer.json');
  const tokens = Object.keys(model.vocab).sort((a, b) => model.vocab[a] - model.vocab[b]);
  const special = new Set(added_tokens.map(({ content }: { content: string }) => content));
  const tokenTypes = tokens.map((token) => u32(special.has(token) ? TOKEN.control : TOKEN.normal));
  const headRows = config.hidden_size / config.num_attention_heads;
  const facts = Object.entries({
    'general.architecture': words('llama'),
    'llama.block_count': whole(config.num_hidden_layers),
    'llama.context_length': whole(config.max_position_embeddings),
    'llama.embedding_length': whole(config.hidden_size),
    'llama.feed_forward_length': whole(config.intermediate_size),
    'llama.attention.head_count': whole(config.num_attention_heads),
    'llama.attention.head_count_kv': whole(config.num_key_value_heads),
    'llama.attention.layer_norm_rms_epsilon': real(config.rms_norm_eps),
    'llama.rope.freq_base': real(config.rope_theta),
    'llama.rope.dimension_count': whole(headRows),
    'tokenizer.ggml.model': words('gpt2'),
    'tokenizer.ggml.pre': words('smollm'),
    'tokenizer.ggml.tokens': list(VALUE.string, tokens.map(text)),
    'tokenizer.ggml.token_type': list(VALUE.int32, tokenTypes),
    'tokenizer.ggml.merges': list(VALUE.string, model.merges.map(text)),
    'tokenizer.ggml.bos_token_id': whole(config.bos_token_id),
    'tokenizer.ggml.eos_token_id': whole(config.eos_token_id),
    'tokenizer.ggml.add_bos_token': [u32(VALUE.bool), Buffer.of(0)],
    'tokenizer.chat_template': words(json('tokenizer_config.json').chat_template),
  });

  const tensors = tensorsOf(readFileSync(join(folder, 'model.safetensors')), headRows);
  const head = [Buffer.from('GGUF'), u32(3), u64(tensors.length), u64(facts.length)];
  head.push(...facts.flatMap(([key, value]) => [text(key), ...value]));
  const blocks: Buffer[] = [];
  let offset = 0;
  for (const { name, shape, type, data } of tensors) {
    head.push(text(name), u32(shape.length), ...(shape as number[]).toReversed().map(u64), u32(type), u64(offset));
    const block = aligned(data);
    blocks.push(block);
    offset += block.length;
  }
  writeFileSync(target, Buffer.concat([aligned(Buffer.concat(head)), ...blocks]));
}
