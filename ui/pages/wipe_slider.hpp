#pragma once

#include "ui/widgets/controls/input.hpp"

#include <QSlider>

namespace ti::ui {

/// Returns a slider for the line between two images. `moved` receives the fraction of the width that shows the left
/// one.
[[nodiscard]] inline QSlider* newWipeSlider(const QString& accessibleName, const std::function<void(double)>& moved) {
    constexpr int kSteps = 1000;
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setObjectName("wipe");
    slider->setRange(0, kSteps);
    keepArrowKeys(slider);
    slider->setValue(kSteps / 2);
    slider->setSingleStep(kSteps / 50);
    slider->setFocusPolicy(Qt::StrongFocus);
    slider->setAccessibleName(accessibleName);
    QObject::connect(slider, &QSlider::valueChanged, slider, [moved](int value) { moved(1.0 * value / kSteps); });
    return slider;
}

} // namespace ti::ui
