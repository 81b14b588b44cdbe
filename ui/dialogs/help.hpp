#pragma once

class QWidget;

namespace ti::ui {

void showKeys(QWidget* window);
void showAbout(QWidget* window);

} // namespace ti::ui
