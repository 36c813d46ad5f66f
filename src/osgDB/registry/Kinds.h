#pragma once

/// The kinds of object that have read and write functions of their own, as F(Kind, the hint that caches it).
// clang-format off
#define OSGDB_KINDS(F) \
    F(Object, CACHE_OBJECTS) \
    F(Image, CACHE_IMAGES) \
    F(HeightField, CACHE_HEIGHTFIELDS) \
    F(Node, CACHE_NODES) \
    F(Shader, CACHE_SHADERS) \
    F(Script, CACHE_OBJECTS)
// clang-format on
