#pragma once

#include <osg/Switch>

#define IVESWITCH 1
