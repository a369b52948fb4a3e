// What the tests of a generated page ask of it.

(() => {
  const nextFrame = () => new Promise(requestAnimationFrame);

  /** @param {string} selector */
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility());

  const probe = {
    /** Settles once the page has loaded, which is after its script ran. */
    async loaded() {
      while (document.readyState !== "complete") await nextFrame();
    },

    /** @param {string} selector */
    async texts(selector) {
      await nextFrame();
      return shown(selector).map((element) => (element.textContent ?? "").trim());
    },

    /** @param {string} selector */
    async centre(selector) {
      const [element] = shown(selector);
      element.scrollIntoView({ block: "center" });
      await nextFrame();
      const box = element.getBoundingClientRect();
      return { X: box.x + box.width / 2, Y: box.y + box.height / 2 };
    },

    /**
     * Unfolds everything, and lists what is then wrong with the page.
     * @param {number} width of the screen
     */
    async faults(width) {
      const faults = [];
      for (const fold of document.querySelectorAll("details")) fold.open = true;
      for (const image of document.querySelectorAll("img")) {
        image.loading = "eager";
        if (image.src) await image.decode().catch(() => faults.push(`a broken picture: ${image.alt}`));
      }
      for (const video of document.querySelectorAll("video")) {
        video.muted = true;
        await video.play().catch(() => faults.push(`a video that does not play: ${video.ariaLabel}`));
      }
      const root = document.documentElement;
      if (root.scrollWidth > width) faults.push(`it is ${root.scrollWidth} pixels wide`);
      const backgrounds = ["light", "dark"].map((scheme) => {
        root.style.colorScheme = scheme;
        return getComputedStyle(document.body).backgroundColor;
      });
      if (backgrounds[0] === backgrounds[1]) faults.push("it looks the same light and dark");
      return faults;
    },

    /** Adds a script as escaped markup would, and reports whether it ran. */
    runsForeignScript() {
      const script = document.createElement("script");
      script.textContent = "document.title = 'ran'";
      document.body.append(script);
      return document.title === "ran";
    },
  };
  Object.assign(globalThis, { __autoqa: probe });
})();
