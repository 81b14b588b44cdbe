// What nearly every panel includes. All of <QtWidgets> would be slower than none.
#pragma once

#include "core/precompiled.hpp"

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QFileSystemWatcher>
#include <QLabel>
#include <QPointer>
#include <QThreadPool>
#include <QTimer>
#include <QToolButton>
