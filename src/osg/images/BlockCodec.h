#pragma once

#include <osg/GL>
#include <osg/Vec4d>

/// The 4 by 4 blocks of EXT_texture_compression_s3tc and ARB_texture_compression_rgtc.
namespace osg::pixels
{
/// The other functions need this to be true.
bool canDecodeBlocks(GLenum format);

/// The texel at (x, y) of a slice that is `width` texels wide.
Vec4d decodeTexel(GLenum format, const unsigned char* slice, int width, int x, int y);

/// A row cannot move to a block with other end colours, so partial blocks flip only when they are alone.
inline bool canFlipBlocks(int height) { return height < 4 || height % 4 == 0; }
void flipBlocksVertically(GLenum format, unsigned char* slice, int width, int height);
} // namespace osg::pixels
