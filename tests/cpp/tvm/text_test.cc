#include <string>

#include "api/load.h"
#include "families/tvm/script/print/print.h"
#include "support/toy_ir.h"

namespace irlens {
namespace {

constexpr std::string_view kScript = R"(n = TypeVar("n")
@I.ir_module
class Module:
    @T.prim_func(private=True)
    def f(a: T.handle, B: T.Buffer(("n * 2", 4), 'int8')) -> None:
        A = T.match_buffer(a, (n,))
        tx = T.launch_thread("x\x41\u00e9", 0x10)
        for i, j in T.grid(n, 4):
            with T.sblock("b"), T.attr(0, {"k": -1.5e3}):
                vi, vj = T.axis.remap("SR", [i, j])
                if vi < 2: A[vi:, ::2] += (lambda q: q if tx else [*B])(k=1)
                elif not vj: Module.f(metadata["C"][0])
                else: return)";

class TextTest : public ToyIr {
 protected:
  Value Read(std::string_view text) { return Load(workspace_, PaddedText(text), nullptr).root; }
};

TEST_F(TextTest, EqualsItsCopyAndPrintsAsItWasWritten) {
  EXPECT_TRUE(Equal(Read(kScript), Read(kScript)));
  EXPECT_EQ(Print(graph_, Read(kScript)).text, kScript.substr(kScript.find('@')));
}

// Under the sanitizers, this is a search for faults in the parser and the resolver.
TEST_F(TextTest, ReadsOrRefusesEveryCutAndEveryDeletion) {
  int read = 0;
  int refused = 0;
  for (size_t at = 0; at < kScript.size(); ++at) {
    const std::string cut(kScript.substr(0, at));
    for (const std::string& text : {cut, cut + std::string(kScript.substr(at + 1))}) {
      const std::string outcome =
          RefusalOf([&] { EXPECT_FALSE(Print(graph_, Read(text)).text.empty()); });
      ++(outcome == "no error" ? read : refused);
    }
  }
  EXPECT_GT(read, 100);
  EXPECT_GT(refused, 100);
}

}  // namespace
}  // namespace irlens
