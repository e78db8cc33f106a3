// Starts Python with NumPy and the course, the same way in the browser and under Node.
export async function start(loadPyodide, read, module) {
  const [python, numpy, checker] = await Promise.all([
    loadPyodide(),
    read("numpy.whl"),
    read("checker.zip"),
  ]);
  python.setStdin({ error: true });
  python.unpackArchive(numpy, "wheel");
  python.unpackArchive(checker, "zip");
  return python.pyimport(`tools.site.practice.${module}`);
}
