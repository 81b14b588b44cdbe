#include "ui/pages/tensor/model/sample_model.hpp"

#include "core/base/number_text.hpp"
#include "core/base/strings.hpp"

namespace ti::ui {

SampleModel::SampleModel(Workspace& workspace, TensorModel& tensor) : m_workspace(workspace), m_tensor(tensor) {
    // Video models sample every second to eighth frame, so this is close to the original speed.
    constexpr std::chrono::milliseconds kFrameTime(100);
    m_player.setInterval(kFrameTime);
    connect(&m_player, &QTimer::timeout, this, &SampleModel::advance);
    connect(&workspace.navigation, &Navigation::changed, this, [this] { setPlaying(false); });
}

void SampleModel::setPlaying(bool playing) {
    if (playing) {
        m_tensor.setArrangement(Arrangement::One);
        m_player.start();
    } else {
        m_player.stop();
    }
    emit playingChanged();
}

void SampleModel::advance() {
    const Document* document = m_tensor.document();
    if (document == nullptr || !isSequence(*document->inspection()) || document->view().arrangement != Arrangement::One)
        return setPlaying(false);
    // Playback loops within the current clip of a batch.
    const Inspection& inspection = *document->inspection();
    const int axis = std::max(inspection.axes().find(AxisRole::Time), inspection.axes().find(AxisRole::Depth));
    Shape index = indexOf({.item = document->view().item}, inspection.tensor.shape, inspection.axes());
    index[axis] = (index[axis] + 1) % inspection.tensor.shape[axis];
    m_tensor.change([&](ViewState& view) {
        view.item = positionOf(index, inspection.tensor.shape, inspection.axes()).item;
        view.highlight.reset();
    });
}

void SampleModel::stateKind(std::optional<Kind> kind) const {
    if (Document* document = m_workspace.navigation.documentOn(PageId::Tensor))
        document->changeChoices([&](Choices& choices) {
            choices.kind = kind;
            choices.axes.reset();
            choices.layout.reset();
        });
}

void SampleModel::stateBoxFormat(std::optional<BoxFormat> format) const {
    if (Document* document = m_tensor.document())
        document->changeChoices([&](Choices& choices) { choices.boxFormat = format; });
}

void SampleModel::nextBoxFormat() const {
    // Pixel and normalized coordinates are easy to tell apart, so only the three box forms are cycled.
    const Document& document = *m_tensor.document();
    BoxFormat format = document.request().options.choices.boxFormat.value_or(
        document.inspection()->annotations->boxes[0].reading.format);
    format.form = kBoxForms[(static_cast<std::size_t>(format.form) + 1) % kBoxForms.size()];
    stateBoxFormat(format);
}

void SampleModel::useCtWindow(std::optional<RangePreset> window) const {
    m_tensor.change([&](ViewState& view) {
        view.rangePreset = window;
        view.preview.range = window ? rangeBy(*window, {}) : std::nullopt;
    });
}

void SampleModel::nextCtWindow() const {
    const std::optional<RangePreset> current = m_tensor.document()->view().rangePreset;
    const auto* found = std::ranges::find(kCtWindows, current, &std::pair<RangePreset, const char*>::first);
    const auto* next = found == kCtWindows.end() ? kCtWindows.begin() : found + 1;
    useCtWindow(next == kCtWindows.end() ? std::nullopt : std::optional(next->first));
}

void SampleModel::chooseBands(const QString& text) const {
    if (m_tensor.document() == nullptr)
        return;
    const Index count = m_tensor.document()->inspection()->view.channels();
    const std::vector<std::string> words = split(text.toStdString(), ", ");
    std::vector<Index> bands;
    for (const std::string& word : words)
        if (const std::optional<Index> band = parseInteger(word); band >= 0 && band < count)
            bands.push_back(*band);
    const bool areThreeBands = words.size() == 3 && bands.size() == 3;
    if (!words.empty() && !areThreeBands) {
        emit m_workspace.notifications.statusMessage(
            tr("Give three channels from 0 to %1, such as 3, 2, 1.").arg(count - 1));
        return;
    }
    m_tensor.change([&](ViewState& view) {
        view.preview.bands = bands.empty() ? std::nullopt : std::optional(std::array{bands[0], bands[1], bands[2]});
        view.preview.channel.reset();
        view.arrangement = Arrangement::One;
    });
}

void SampleModel::setOpacity(double opacity) const {
    m_tensor.change([&](ViewState& view) { view.opacity = std::clamp(opacity, 0.0, 1.0); });
}

} // namespace ti::ui
