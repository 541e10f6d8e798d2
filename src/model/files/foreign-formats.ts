const FASTTEXT_MAGIC = 793712314;

/** How many bytes at a file's start tell its format. */
export const SIGNATURE_BYTES = 128;

function isFastText(start: Uint8Array): boolean {
  if (start.length < 32) return false;
  const field = new Int32Array(start.slice(0, 32).buffer);
  // Early versions had no magic number, and opened with small settings, of which these are two.
  const [loss, model] = field.subarray(6);
  return field[0] === FASTTEXT_MAGIC || (loss >= 1 && loss <= 4 && model >= 1 && model <= 3);
}

/** For a model that only its own library can read: what it is, and the line that converts it. */
export function foreignFormat(start: Uint8Array, name: string): string | undefined {
  const from = JSON.stringify(name);
  const to = JSON.stringify(`${name.replace(/\.[^./]*(\.gz)?$/, "")}.txt`);
  if (start[0] === 0x80 && new TextDecoder().decode(start).includes("gensim"))
    return (
      "It is a gensim pickle, which only gensim can read. Convert it in Python with: " +
      `import gensim; m = gensim.utils.SaveLoad.load(${from}); getattr(m, "wv", m).save_word2vec_format(${to})`
    );
  if (isFastText(start))
    return (
      "It is a fastText binary, which holds parts of words and not their vectors. Convert it in Python with: " +
      `import gensim; gensim.models.fasttext.load_facebook_vectors(${from}).save_word2vec_format(${to})`
    );
  return undefined;
}
