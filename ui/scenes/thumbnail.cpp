#include "ui/scenes/thumbnail.hpp"

#include "ui/scenes/figure_painting.hpp"
#include "ui/scenes/sampling.hpp"

#include <QPainter>

namespace ti::ui {

QImage thumbnailOf(const Layers& layers, QSize box) {
    return thumbnailOf(ContactSheet(1, [&](Index) { return layers; }), box);
}

QImage thumbnailOf(const ContactSheet& sheet, QSize box) {
    // A wrong layout can make an image three elements high, which would vanish at its true proportions.
    constexpr double kThinnest = 1.0 / 12;
    const Rect size = sheet.bounds();
    const auto width = static_cast<double>(size.width);
    const auto height = static_cast<double>(size.height);
    const std::vector<Figure> figures = sheet.figures();
    // A small image is enlarged later, on screen, unless that would make its boxes and outlines blocky.
    const bool hasLines = !figures.empty() || sheet.tile(0).overlay;
    const double scale = std::min({box.width() / width, box.height() / height, hasLines ? kInfinity : 1.0});
    const double least = kThinnest * scale * std::max(width, height);
    const std::vector<Index> columns = samplesOver(0, size.width, std::max(width * scale, least));
    const std::vector<Index> rows = samplesOver(0, size.height, std::max(height * scale, least));
    QImage image(static_cast<int>(columns.size()), static_cast<int>(rows.size()), QImage::Format_ARGB32);
    image.fill(Qt::transparent);
    sheet.draw(columns, rows, reinterpret_cast<Colour*>(image.bits()), image.width());
    if (!figures.empty()) {
        constexpr double kSidePerLineWidth = 110;
        // On a smaller tile the labels would hide the image.
        constexpr int kNarrowestLabelled = 160;
        constexpr int kSidePerFontPixel = 20;
        const int side = std::max(image.width(), image.height());
        image.convertTo(QImage::Format_ARGB32_Premultiplied);
        QPainter painter(&image);
        QFont font;
        font.setPixelSize(std::clamp(side / kSidePerFontPixel, 10, 22));
        painter.setFont(font);
        paintFigures(painter, figures, QTransform::fromScale(image.width() / width, image.height() / height),
                     std::clamp(std::round(side / kSidePerLineWidth), 1.0, 3.0),
                     side >= kNarrowestLabelled && sheet.count() == 1);
    }
    return image;
}

QImage sparklineOf(const Quantiles& values, DisplayRange ends, const QColor& colour, QSize box) {
    constexpr int kBins = 32;
    std::array<double, kBins> counts{};
    for (const double value : values.values())
        if (const double share = (value - ends.low) / (ends.high - ends.low); share >= 0 && share <= 1)
            ++counts[std::min(static_cast<int>(share * kBins), kBins - 1)];
    const double tallest = std::max(std::ranges::max(counts), 1.0);
    QImage image(box, QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    const double binWidth = 1.0 * box.width() / kBins;
    for (int bin = 0; bin < kBins; ++bin) {
        // The square root keeps a spike of zeros from flattening the other bins.
        const double height = std::max(std::sqrt(counts[bin] / tallest) * box.height(), 1.0);
        painter.fillRect(QRectF(bin * binWidth, box.height() - height, binWidth, height), colour);
    }
    return image;
}

} // namespace ti::ui
