#include "ui/scenes/value_text.hpp"

#include "core/base/error.hpp"
#include "core/base/number_text.hpp"
#include "core/inspector/inspector.hpp"
#include "ui/jobs/qt_text.hpp"

#include <QObject>
#include <QStringList>

namespace ti::ui {

QString textFrom(const Sources& sources, const std::function<QString()>& make) {
    try {
        return Inspector::read(sources, make);
    } catch (const InputError&) {
        return {}; // The document already tells the user that its file has changed.
    }
}

QString valuesAt(const Rendition& rendition, Index x, Index y, const QString& separator) {
    const bool all =
        rendition.kind != Rendition::Kind::Labels && (rendition.channels.size() > 1 || rendition.alphaChannel);
    QStringList values;
    for (Index c = 0; c < (all ? rendition.view.channels() : 1); ++c)
        values << qs(numberText(rendition.view.at(all ? c : rendition.channels[0], y, x), 4));
    return values.join(separator);
}

QString pixelsAt(const Rendition& rendition, Index x, Index y) {
    QStringList levels;
    for (const Index c : rendition.levelsArePixels ? rendition.channels : std::vector<Index>{})
        levels << qs(numberText(std::round(rendition.restoration.level(c, rendition.view.at(c, y, x))) + 0.0));
    return levels.join(", ");
}

QString meanAndDeviationText(const Moments& moments) {
    if (moments.count == 0)
        return QObject::tr("no finite value");
    // Mean and std get the same number of decimals, which is two for typical values.
    const double size = std::max(std::abs(moments.mean), moments.deviation());
    int places = 0;
    if (size > 0) {
        const int forTwoDigits = 1 - static_cast<int>(std::floor(std::log10(size)));
        places = std::max(forTwoDigits, size < 10 ? 2 : 0);
    }
    constexpr int kMostPlaces = 5;
    constexpr double kLargestInFull = 1e6;
    if (places > kMostPlaces || size > kLargestInFull || moments.deviation() < std::pow(10.0, -places))
        return QString("%1 ± %2").arg(qs(numberText(moments.mean, 3)), qs(numberText(moments.deviation(), 2)));
    return QString("%1 ± %2").arg(moments.mean, 0, 'f', places).arg(moments.deviation(), 0, 'f', places);
}

QString sizesText(const Shape& shape) {
    QStringList sizes;
    for (const Index size : shape)
        sizes << QString::number(size);
    return shape.empty() ? QObject::tr("scalar") : sizes.join("×");
}

} // namespace ti::ui
