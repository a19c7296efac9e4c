#include "graph/node_table.h"

#include <utility>

namespace irlens {
namespace {

// Directories that point at no page.
struct Spares {
  std::array<std::vector<uint32_t*>, 32> directories;
  size_t count = 0;
};

Spares& TheSpares() {
  // Never destroyed, since a table may outlive any static object.
  static auto* const spares = new Spares;
  return *spares;
}

}  // namespace

void NodeTable::AddPage(size_t index) {
  Spares& spares = TheSpares();
  if (directory_.empty() && spares.count > 0)
    directory_ = std::exchange(spares.directories[--spares.count], {});
  if (index >= directory_.size()) directory_.resize(index + 1);
  Page& page = *pages_.emplace_back(std::make_unique<Page>());
  page.index = index;
  directory_[index] = page.numbers.data();
}

void NodeTable::GiveUpDirectory() noexcept {
  Spares& spares = TheSpares();
  if (spares.count == spares.directories.size()) return;
  for (const std::unique_ptr<Page>& page : pages_) directory_[page->index] = nullptr;
  spares.directories[spares.count++] = std::move(directory_);
}

}  // namespace irlens
