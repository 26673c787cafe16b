// Reads one formula on each line of JSON, and answers each with its HTML or its error.
const katex = require(process.argv[2]);

require("node:readline")
  .createInterface({ input: process.stdin })
  .on("line", (line) => {
    const { tex, displayMode } = JSON.parse(line);
    let answer;
    try {
      const html = katex.renderToString(tex, { displayMode, strict: "ignore" });
      // Remove KaTeX's hidden copy of the TeX, which would be included when text is copied.
      answer = { html: html.replace(/<annotation .*?<\/annotation>/s, "") };
    } catch (error) {
      answer = { error: error.rawMessage ?? error.message };
    }
    console.log(JSON.stringify(answer));
  });
