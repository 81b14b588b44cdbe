#include "ui/scenes/scene.hpp"

#include "core/inspector/inspector.hpp"
#include "ui/scenes/value_text.hpp"

namespace ti::ui {

std::shared_ptr<const ContactSheet> sheetOf(std::vector<Layers> images) {
    const Index count = std::ssize(images);
    return std::make_shared<const ContactSheet>(
        count, [kept = std::move(images)](Index tile) { return kept[tile]; }, count);
}

Scene sceneOf(const std::shared_ptr<const ContactSheet>& sheet, const Sources& sources) {
    const auto draw = [sheet, sources](std::span<const Index> columns, std::span<const Index> rows, Colour* out,
                                       Index stride) {
        Inspector::guard(sources, [&] { sheet->draw(columns, rows, out, stride); });
    };
    const auto numbers = [sheet, sources](Index x, Index y) {
        const auto hit = sheet->hit(x, y);
        const std::optional<Rendition> image = hit ? std::optional(sheet->tile(hit->item).image) : std::nullopt;
        if (!image || image->view.bounds() != sheet->rectOf(0))
            return QString();
        return textFrom(sources, [&] { return valuesAt(*image, hit->column, hit->row, "\n"); });
    };
    const Rendition first = sheet->tile(0).image;
    return {.bounds = sheet->bounds(),
            .draw = draw,
            .numbers = numbers,
            .figures = sheet->figures(),
            .translucent = first.alphaChannel || first.noData || first.kind == Rendition::Kind::Palette};
}

Scene wiped(const Scene& a, const Scene& b, double share) {
    using enum Scene::Mark::Look;
    const auto split = static_cast<Index>(std::round(share * static_cast<double>(b.bounds.width)));
    const auto draw = [a, b, split](std::span<const Index> columns, std::span<const Index> rows, Colour* out,
                                    Index stride) {
        const Index left = std::ranges::lower_bound(columns, split) - columns.begin();
        a.draw(rescaled(columns.first(left), b.bounds.width, a.bounds.width),
               rescaled(rows, b.bounds.height, a.bounds.height), out, stride);
        b.draw(columns.subspan(left), rows, out + left, stride);
    };
    return {.bounds = b.bounds,
            .draw = draw,
            .marks = {{{split, 0, 0, b.bounds.height}, Region},
                      {{0, 0, split, 1}, Tag, "A"},
                      {{split, 0, b.bounds.width - split, 1}, Tag, "B"}}};
}

} // namespace ti::ui
