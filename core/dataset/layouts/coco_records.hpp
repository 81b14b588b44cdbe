#pragma once

#include "core/base/control.hpp"
#include "core/base/path.hpp"
#include "core/meaning/targets/box_format.hpp"

#include <map>
#include <optional>
#include <vector>

namespace ti {

/// One object in a list at the top of a COCO file: an image, an annotation or a category.
struct CocoRecord {
    Index line = 0;
    /// Its numbers and strings, as text. Ids are compared as text, since some tools write them as strings.
    std::map<std::string, std::string, std::less<>> fields;
    std::optional<std::vector<double>> box; ///< Anything in it that is no number is NaN.
    std::optional<Corners> polygonBounds;
    bool hasOddPolygon = false;
    std::vector<double> maskSize; ///< Height and width, if its segmentation is run lengths.
    std::vector<double> runs;
    std::string packedRuns;

    /// Empty if it has no such field.
    [[nodiscard]] std::string_view text(std::string_view name) const;
};

struct JsonDamage {
    Index line = 0;
    std::string cause;
};

/// Streams through the file. `takeList` gets the key of each list at its top, and `take` then gets each record in it.
[[nodiscard]] std::optional<JsonDamage> forEachCocoRecord(const Path& path,
                                                          const std::function<void(std::string_view key)>& takeList,
                                                          const std::function<void(const CocoRecord&)>& take,
                                                          const Control& control);

} // namespace ti
