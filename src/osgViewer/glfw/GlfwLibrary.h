#pragma once

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <span>
#include <string>

namespace osgViewer::glfw
{

/// Starts GLFW unless it runs already. False if there is no display.
bool start();

/// GLFW's words for its last error.
std::string lastError();

/// Empty if there is no display.
std::span<GLFWmonitor*> monitors();

} // namespace osgViewer::glfw
