// The headers that nearly every view includes. Precompiling all of <QtWidgets> would slow the build down.
#pragma once

#include "core/precompiled.hpp"

#include <QAbstractButton>
#include <QAction>
#include <QBoxLayout>
#include <QFileSystemWatcher>
#include <QLabel>
#include <QMenu>
#include <QMouseEvent>
#include <QPainter>
#include <QPointer>
#include <QScrollArea>
#include <QSplitter>
#include <QThreadPool>
#include <QTimer>
