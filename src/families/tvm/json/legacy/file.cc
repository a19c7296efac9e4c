#include "families/tvm/json/legacy/file.h"

#include "families/tvm/json/graph/reader.h"
#include "graph/text.h"
#include "json/scanner.h"

namespace irlens {
namespace {

std::vector<const char*> StartsOfItems(Scanner& in, std::string_view member) {
  if (!in.Consume('[')) {
    throw Error(errc::kBadGraph,
                Concat(Quote(member), " must be an array, not ", in.DescribeNext()));
  }
  std::vector<const char*> starts;
  for (bool more = in.HasFirst(']'); more; more = in.HasNext(']')) {
    starts.push_back(in.SkipValue().data());
  }
  return starts;
}

}  // namespace

LegacyFile::LegacyFile(const PaddedText& file_text) : text(file_text) {
  Scanner in(text);
  in.Expect('{');
  for (bool more = in.HasFirst('}'); more; more = in.HasNext('}')) {
    const std::string_view key = in.ReadKey();
    if (key == "root") {
      const std::optional<int64_t> index = in.ReadInt();
      if (!index) {
        throw Error(errc::kBadIndex,
                    Concat("\"root\" must be a node index, not ", in.DescribeNext()));
      }
      root = *index;
    } else if (key == "nodes") {
      nodes = StartsOfItems(in, "nodes");
    } else if (key == "b64ndarrays") {
      tensors = StartsOfItems(in, "b64ndarrays");
    } else if (key == "attrs") {
      version = ReadMetadataObject(in).version;
    } else {
      in.SkipValue();
    }
  }
  in.ExpectEnd();
}

}  // namespace irlens
