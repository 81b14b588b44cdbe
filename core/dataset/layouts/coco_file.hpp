#pragma once

#include "core/dataset/dataset.hpp"

namespace ti {

struct CocoImage {
    std::string fileName; ///< Empty for an id that only annotations name.
    std::int32_t width = 0;
    std::int32_t height = 0;
    std::vector<LabelledObject> objects;
};

/// What an audit needs of one COCO file. Polygons and run lengths are checked, and only their bounds are kept.
struct CocoFile {
    struct Flaw {
        std::optional<Index> image;
        Index line = 0;
        std::string detail;
    };

    std::vector<CocoImage> images;
    std::map<std::int32_t, std::string> categories;
    std::vector<Flaw> flaws;
    bool isWhole = false; ///< False if the JSON is damaged. What came before the damage is kept.

    /// Reads it as a stream, so that memory does not depend on the size of its polygons.
    [[nodiscard]] static CocoFile read(const Path& path, const Control& control);
};

} // namespace ti
