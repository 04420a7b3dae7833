import glob, os, shutil, tempfile
from pathlib import Path

root = tempfile.mkdtemp()
os.makedirs(os.path.join(root, "t", "k=1"))
with open(f"{root}/t/k=1/part-00000.csv", "w") as f:
    f.write("a,b\n1,2\n")
print(os.listdir(root), [(os.path.relpath(d, root), dirs, files) for d, dirs, files in os.walk(root)])
(found,) = glob.glob(root + "/**/*.csv", recursive=True)
print(os.path.basename(found), os.path.getsize(found), os.path.splitext("a/b.tar.gz"), open(found).readlines(), glob.glob(root + "/*.csv"))
print([p.name for p in Path(root).rglob("part-*")], (Path(root) / "t").is_dir(), Path("a/b.txt").stem)
shutil.rmtree(root)
try:
    os.listdir(root)
except FileNotFoundError:
    print(os.path.exists(root))
