#pragma once

#include "ui/pages/tensor/model/tensor_model.hpp"

#include <QTimer>

namespace ti::ui {

/// Carries out the commands for video, volumes, multispectral bands, boxes and masks.
class SampleModel : public QObject {
    Q_OBJECT

public:
    SampleModel(Workspace& workspace, TensorModel& tensor);

    [[nodiscard]] bool isPlaying() const { return m_player.isActive(); }
    void setPlaying(bool playing);

    /// Without a value, the kind or box format is inferred again.
    void stateKind(std::optional<Kind> kind) const;
    void stateBoxFormat(std::optional<BoxFormat> format) const;
    void nextBoxFormat() const;
    /// Without a CT window, the whole range of values is shown.
    void useCtWindow(std::optional<RangePreset> window) const;
    void nextCtWindow() const;
    /// Parses three channel indices, and tells the user if they are invalid. An empty text restores the default bands.
    void chooseBands(const QString& text) const;
    void setOpacity(double opacity) const;

signals:
    void playingChanged();

private:
    void advance();

    Workspace& m_workspace;
    TensorModel& m_tensor;
    QTimer m_player;
};

/// The standard CT window presets, with their titles.
inline constexpr std::array kCtWindows{std::pair{RangePreset::SoftTissue, "Soft tissue"},
                                       std::pair{RangePreset::Lung, "Lung"}, std::pair{RangePreset::Bone, "Bone"},
                                       std::pair{RangePreset::Brain, "Brain"}};

} // namespace ti::ui
