#include "structural/cursor.h"

#include "graph/describe.h"
#include "graph/text.h"
#include "structural/recursive_equal.h"
#include "support/toy_ir.h"

namespace irlens {
namespace {

using Order = Cursor::Order;
using Repeats = Cursor::Repeats;

class CursorTest : public ToyIr {
 protected:
  Cursor Open(Value root, Order order, Repeats repeats) {
    return {graph_, root, {{FieldType::Bit(Tag::kInt), {add_.key_hash}}}, order, repeats};
  }

  // Each stop as "value@depth/levels kept", with a star for a repeat.
  std::string Stops(Cursor&& cursor) {
    std::string stops;
    while (const auto stop = cursor.Next()) {
      stops += Concat(stop->selector ? "" : "*", Describe(graph_, stop->value), '@', cursor.depth(),
                      '/', stop->levels_kept, ' ');
    }
    return stops;
  }
};

TEST_F(CursorTest, SaysHowMuchOfTheWayIsUnchanged) {
  const Value root = Array({Array({Int(1), Str("passed"), Int(2)}), Array({Int(3)})});
  EXPECT_EQ(Stops(Open(root, Order::kPre, Repeats::kVisit)), "int 1@2/0 int 2@2/1 int 3@2/0 ");
}

TEST_F(CursorTest, VisitsPassesOverOrReportsASharedNode) {
  const Value sum = Add(Int(1), {});
  const Value quiet = Array({Str("nothing selected")});
  const Value root = Array({sum, quiet, sum, quiet});
  const std::string first = "int 1@2/0 Add@1/1 ";
  EXPECT_EQ(Stops(Open(root, Order::kPost, Repeats::kVisit)), first + first);
  EXPECT_EQ(Stops(Open(root, Order::kPost, Repeats::kPassOver)), first);
  EXPECT_EQ(Stops(Open(root, Order::kPost, Repeats::kReport)), first + "*Add@1/0 ");
}

TEST_F(CursorTest, EntersAReplacementMadeAfterTheGraphHasMoved) {
  Cursor cursor = Open(Add(Int(1), Int(2)), Order::kPre, Repeats::kReport);
  ASSERT_TRUE(cursor.Next());
  cursor.Replace(Array({Str(std::string(1 << 20, 'x')), Int(9)}));
  EXPECT_EQ(Stops(std::move(cursor)), "int 9@1/0 ");
}

using RecursiveEqualTest = ToyIr;

TEST_F(RecursiveEqualTest, ComparesIgnoredFieldsAndNodeKeysButNotIdentity) {
  const auto keyed = [&](std::string_view name) { return Map({Var(name), Int(1), Str("k"), {}}); };
  EXPECT_TRUE(RecursiveEqual(graph_, keyed("x"), keyed("x")));
  EXPECT_FALSE(RecursiveEqual(graph_, keyed("x"), keyed("y")));
}

}  // namespace
}  // namespace irlens
