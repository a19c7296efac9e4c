#pragma once

#include "report/page.h"
#include "report/site.h"

namespace irlens {

// Finds a change in the texts of its two sides, and decides whether they show it. A page is null
// when that side has no such function.
Location Locate(Both<Page*> pages, const Query& query);

}  // namespace irlens
