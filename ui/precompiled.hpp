// What nearly every view includes. All of <QtWidgets> would be slower than none.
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
