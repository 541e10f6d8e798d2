"""The peer of `ppmi`: SciPy's sparse count and scikit-learn's randomised SVD, a period to a thread.

It takes and gives what ../gensim_procrustes.py does. Reading the tokens is not timed.
"""

import argparse
import json
import pathlib
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import scipy.sparse
import sklearn
from scipy.linalg import orthogonal_procrustes
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd
from threadpoolctl import threadpool_limits

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("texts", type=pathlib.Path)
parser.add_argument("out", type=pathlib.Path)
for name in ("dim", "window", "min-count", "threads"):
    parser.add_argument(f"--{name}", type=int, required=True)
args, _ = parser.parse_known_args()
PRIOR, SMOOTHING = 0.2, 0.75


def factorise(tokens):
    uses = np.bincount(tokens[tokens >= 0])
    words = np.argsort(-uses, kind="stable")[: (uses >= args.min_count).sum()]
    size = len(words)
    row_of = np.full(len(uses) + 1, -2, np.int32)
    row_of[words], row_of[-1] = np.arange(size), -1
    rows = row_of[tokens]
    rows = rows[rows > -2]
    counts = scipy.sparse.csr_array((size, size), dtype=np.float32)
    for k in range(1, args.window + 1):
        both = (rows[:-k] >= 0) & (rows[k:] >= 0)
        pairs = (rows[:-k][both], rows[k:][both])
        counts += scipy.sparse.csr_array((np.full(both.sum(), 1 / k, np.float32), pairs), (size, size))
    counts += counts.T
    totals = counts.sum(1)
    chances = totals**SMOOTHING / (totals**SMOOTHING).sum()
    expected = np.repeat(totals, np.diff(counts.indptr)) * chances[counts.indices]
    counts.data = np.maximum(0, np.log((counts.data + PRIOR) / (expected + PRIOR)))
    counts.eliminate_zeros()
    left, values, _ = randomized_svd(counts, args.dim, random_state=0)
    return words, np.pad(left * np.sqrt(values), ((0, 0), (0, args.dim - len(values))))


paths = sorted(args.texts.glob("*.txt"))
texts = [np.fromstring(path.read_text().replace("\n", " -1" * args.window + " "), np.int32, sep=" ") for path in paths]
start, cpu = time.perf_counter(), time.process_time()
order = sorted(range(len(texts)), key=lambda period: -len(texts[period]))
with threadpool_limits(max(1, args.threads // len(texts))), ThreadPoolExecutor(args.threads) as pool:
    found = dict(zip(order, pool.map(factorise, [texts[period] for period in order])))
trained = time.perf_counter()
anchors = np.zeros((max(map(np.max, texts)) + 1, args.dim), np.float32)
for period in range(len(texts)):
    words, vectors = found[period]
    if period > 0:
        vectors[:] = vectors @ orthogonal_procrustes(normalize(vectors), normalize(anchors[words]))[0]
    anchors[words] += normalize(vectors)
timings = {"trainSeconds": trained - start, "alignSeconds": time.perf_counter() - trained}
timings |= {"cpuSeconds": time.process_time() - cpu, "tokens": sum(int((text >= 0).sum()) for text in texts)}

args.out.mkdir(parents=True, exist_ok=True)
for period, path in enumerate(paths):
    words, vectors = found[period]
    table = np.column_stack([words, vectors])
    np.savetxt(args.out / path.name, table, ["%d"] + ["%.5f"] * args.dim, header=f"{len(words)} {args.dim}", comments="")
print(json.dumps({"version": sklearn.__version__, **timings}))
