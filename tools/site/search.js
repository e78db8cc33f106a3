// The index holds every beginning of a word, so taking too much off a query loses no page.
const PARTICLE = /(?<=[\p{L}\p{N}]{2})(에서는|에서|으로|이란|[은는이가을를의에와과도로란])(?![가-힣])/gu;

function splitQuery(query) {
  const bare = query.normalize().replace(PARTICLE, "");
  return bare.match(/[가-힣]+|(?:(?![가-힣])[\p{L}\p{N}_])+/gu) ?? [];
}

// Sphinx's Korean catalogue lacks this message.
Documentation.TRANSLATIONS["Search finished, found one page matching the search query."] = [
  "${resultCount}곳에서 찾았습니다.",
];
