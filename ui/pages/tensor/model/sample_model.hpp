#pragma once

#include "ui/pages/tensor/model/tensor_model.hpp"

#include <QTimer>

namespace ti::ui {

/// The commands that depend on what kind of tensor is shown, and on what belongs to it.
class SampleModel : public QObject {
    Q_OBJECT

public:
    SampleModel(Workspace& workspace, TensorModel& tensor);

    [[nodiscard]] bool isPlaying() const { return m_player.isActive(); }
    void setPlaying(bool playing);

    /// Nothing infers it again.
    void stateKind(std::optional<Kind> kind) const;
    void stateBoxFormat(std::optional<BoxFormat> format) const;
    void nextBoxFormat() const;
    /// Nothing goes back to the whole range.
    void useWindow(std::optional<RangePreset> window) const;
    void nextWindow() const;
    /// Reads three numbers, and tells the user if they are not that. An empty text goes back to the usual bands.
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

/// The windows of radiology, with their titles.
inline constexpr std::array kCtWindows{std::pair{RangePreset::SoftTissue, "Soft tissue"},
                                       std::pair{RangePreset::Lung, "Lung"}, std::pair{RangePreset::Bone, "Bone"},
                                       std::pair{RangePreset::Brain, "Brain"}};

} // namespace ti::ui
