// JupyterLab looks for a link's heading without decoding the link, so it never finds a Korean one.
// This is a prebuilt extension written out by hand: it imports nothing, and needs no build.
(() => {
  function decoded(fragment) {
    try {
      return decodeURIComponent(fragment);
    } catch {
      return fragment;
    }
  }

  function decodeLinksTo(page) {
    const goTo = page.setFragment.bind(page);
    page.setFragment = async (fragment) => {
      await page.revealed; // a page that is still opening cannot be scrolled
      requestAnimationFrame(() => goTo(decoded(fragment)));
    };
    page.node.addEventListener("click", (event) => {
      const inPage = event.target.closest("a[href^='#']:not(.jp-InternalAnchorLink)");
      if (inPage) {
        event.preventDefault();
        page.setFragment(inPage.hash);
      }
    });
  }

  const plugin = {
    id: "course-links:plugin",
    autoStart: true,
    activate(app) {
      for (const viewer of ["Notebook", "Markdown Preview"]) {
        app.docRegistry.addWidgetExtension(viewer, { createNew: decodeLinksTo });
      }
    },
  };

  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["course-links"] = {
    init() {},
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
})();
