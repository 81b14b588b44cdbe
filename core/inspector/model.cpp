#include "core/inspector/inspector.hpp"
#include "core/model/run/photos.hpp"

namespace ti {

ModelPtr Inspector::openModel(const Path& path, const ModelOptions& options) const {
    return std::make_shared<const Model>(readModel(path, options, m_control));
}

ModelPtr Inspector::openModel(const LiveModel& live, const ModelOptions& options) const {
    return std::make_shared<const Model>(readModel(live, options, m_control));
}

std::optional<ImageView> Inspector::trialPhotoIn(const SourcePtr& source) const {
    const InspectedSample inspected = inspectQuickly(load(source));
    const Inspection& inspection = *inspected.inspection;
    const Restoration& restoration = inspection.restorations.of(0);
    if (!inspection.tensor.imageFile || !inspection.meaning.is(Kind::Photo) || inspection.isEmpty() ||
        !restoration.values)
        return std::nullopt;
    return read(inspected.sources(), [&] {
        return mappedValues(atTrialSize(inspection.view.item(0)),
                            [&](Index c, double value) { return restoration.level(c, value); });
    });
}

Predictions Inspector::predict(const InspectedSample& inspected, Index item) const {
    if (!inspected.model)
        return {};
    return read(inspected.sources(),
                [&] { return predictFix(*inspected.inspection, item, *inspected.model, m_control); });
}

Predictions Inspector::predict(const Compared& compared, const Model& model) const {
    const Comparison& pair = *compared.comparison;
    return read(compared.sources, [&] { return predictPair(*pair.a, *pair.b, pair.item, model, m_control); });
}

} // namespace ti
