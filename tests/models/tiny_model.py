"""A real language model, in GGUF, that needs no download: its weights are set by hand so that it
answers anything with REPLY, a byte to a token."""
import struct

REPLY = "OK鸟"
WIDTH = 32
SPECIAL = ["<unk>", "<s>", "</s>"]
TOKENS = SPECIAL + [f"<0x{byte:02X}>" for byte in range(256)]
UINT32, INT32, FLOAT, STRING, ARRAY = 4, 5, 6, 8, 9
ALIGNMENT = 32


def pack(kind, value):
    if kind == STRING:
        return struct.pack("<Q", len(value.encode())) + value.encode()
    if kind == ARRAY:
        item_kind, items = value
        return struct.pack("<IQ", item_kind, len(items)) + b"".join(
            pack(item_kind, item) for item in items)
    return struct.pack({UINT32: "<I", INT32: "<i", FLOAT: "<f"}[kind], value)


def weights():
    """The one block adds nothing, so each token alone decides the next."""
    chain = [len(SPECIAL) + byte for byte in REPLY.encode()]
    embedding, output = [0] * WIDTH * len(TOKENS), [0] * WIDTH * len(TOKENS)
    for token in range(len(TOKENS)):
        embedding[token * WIDTH + (chain.index(token) + 1 if token in chain else 0)] = 1
    for place, token in enumerate(chain + [TOKENS.index("</s>")]):
        output[token * WIDTH + place] = 20
    tensors = {"token_embd": embedding, "output": output}
    for name in "output_norm", "blk.0.attn_norm", "blk.0.ffn_norm":
        tensors[name] = [1] * WIDTH
    for name in "attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down":
        tensors[f"blk.0.{name}"] = [0] * WIDTH * WIDTH
    return tensors


def write(path):
    facts = {
        "general.architecture": (STRING, "llama"),
        "general.file_type": (UINT32, 0),
        "llama.context_length": (UINT32, 4096),
        "llama.embedding_length": (UINT32, WIDTH),
        "llama.feed_forward_length": (UINT32, WIDTH),
        "llama.block_count": (UINT32, 1),
        "llama.attention.head_count": (UINT32, 1),
        "llama.attention.head_count_kv": (UINT32, 1),
        "llama.rope.dimension_count": (UINT32, WIDTH),
        "llama.attention.layer_norm_rms_epsilon": (FLOAT, 1e-5),
        "tokenizer.ggml.model": (STRING, "llama"),
        "tokenizer.ggml.tokens": (ARRAY, (STRING, TOKENS)),
        "tokenizer.ggml.scores": (ARRAY, (FLOAT, [0] * len(TOKENS))),
        "tokenizer.ggml.token_type": (ARRAY, (INT32, [2, 3, 3] + [6] * 256)),
    }
    tensors, body = weights(), b""
    head = b"GGUF" + struct.pack("<IQQ", 3, len(tensors), len(facts))
    for name, (kind, value) in facts.items():
        head += pack(STRING, name) + pack(UINT32, kind) + pack(kind, value)
    for name, values in tensors.items():
        shape = [WIDTH, len(values) // WIDTH] if len(values) > WIDTH else [WIDTH]
        head += pack(STRING, f"{name}.weight") + struct.pack(
            f"<I{len(shape)}QIQ", len(shape), *shape, 0, len(body))
        body += struct.pack(f"<{len(values)}f", *values)
    path.write_bytes(head + bytes(-len(head) % ALIGNMENT) + body)
    return path
