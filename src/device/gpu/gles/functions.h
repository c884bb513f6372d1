// The part of GLES 3.0 that the back end calls. WebGL2 has every one, and page/webgl.js gives them.
#ifndef DRIFT_DEVICE_GPU_GLES_FUNCTIONS_H
#define DRIFT_DEVICE_GPU_GLES_FUNCTIONS_H

#include <GLES3/gl3.h>

// It needs the types of the header above.
#include <GLES2/gl2ext.h>

#define DRIFT_GL_FUNCTIONS(X)                                                                      \
    X(ActiveTexture)                                                                               \
    X(AttachShader)                                                                                \
    X(BeginQuery)                                                                                  \
    X(BindBuffer)                                                                                  \
    X(BindBufferRange)                                                                             \
    X(BindFramebuffer)                                                                             \
    X(BindRenderbuffer)                                                                            \
    X(BindSampler)                                                                                 \
    X(BindTexture)                                                                                 \
    X(BindVertexArray)                                                                             \
    X(BlendFunc)                                                                                   \
    X(BlitFramebuffer)                                                                             \
    X(BufferData)                                                                                  \
    X(BufferSubData)                                                                               \
    X(CheckFramebufferStatus)                                                                      \
    X(ClearBufferfv)                                                                               \
    X(ClearBufferuiv)                                                                              \
    X(ClientWaitSync)                                                                              \
    X(ColorMask)                                                                                   \
    X(CompileShader)                                                                               \
    X(CompressedTexSubImage2D)                                                                     \
    X(CompressedTexSubImage3D)                                                                     \
    X(CopyBufferSubData)                                                                           \
    X(CreateProgram)                                                                               \
    X(CreateShader)                                                                                \
    X(CullFace)                                                                                    \
    X(DeleteBuffers)                                                                               \
    X(DeleteFramebuffers)                                                                          \
    X(DeleteProgram)                                                                               \
    X(DeleteQueries)                                                                               \
    X(DeleteRenderbuffers)                                                                         \
    X(DeleteSamplers)                                                                              \
    X(DeleteShader)                                                                                \
    X(DeleteSync)                                                                                  \
    X(DeleteTextures)                                                                              \
    X(DeleteVertexArrays)                                                                          \
    X(DepthFunc)                                                                                   \
    X(DepthMask)                                                                                   \
    X(Disable)                                                                                     \
    X(DisableVertexAttribArray)                                                                    \
    X(DrawArraysInstanced)                                                                         \
    X(DrawBuffers)                                                                                 \
    X(DrawElementsInstanced)                                                                       \
    X(Enable)                                                                                      \
    X(EnableVertexAttribArray)                                                                     \
    X(EndQuery)                                                                                    \
    X(FenceSync)                                                                                   \
    X(Finish)                                                                                      \
    X(Flush)                                                                                       \
    X(FramebufferRenderbuffer)                                                                     \
    X(FramebufferTexture2D)                                                                        \
    X(FramebufferTextureLayer)                                                                     \
    X(FrontFace)                                                                                   \
    X(GenBuffers)                                                                                  \
    X(GenFramebuffers)                                                                             \
    X(GenQueries)                                                                                  \
    X(GenRenderbuffers)                                                                            \
    X(GenSamplers)                                                                                 \
    X(GenTextures)                                                                                 \
    X(GenVertexArrays)                                                                             \
    X(GetError)                                                                                    \
    X(GetIntegerv)                                                                                 \
    X(GetInternalformativ)                                                                         \
    X(GetProgramInfoLog)                                                                           \
    X(GetProgramiv)                                                                                \
    X(GetQueryObjectuiv)                                                                           \
    X(GetShaderInfoLog)                                                                            \
    X(GetUniformBlockIndex)                                                                        \
    X(GetUniformLocation)                                                                          \
    X(InvalidateFramebuffer)                                                                       \
    X(LinkProgram)                                                                                 \
    X(PixelStorei)                                                                                 \
    X(ReadBuffer)                                                                                  \
    X(ReadPixels)                                                                                  \
    X(RenderbufferStorageMultisample)                                                              \
    X(SamplerParameteri)                                                                           \
    X(Scissor)                                                                                     \
    X(ShaderSource)                                                                                \
    X(TexStorage2D)                                                                                \
    X(TexStorage3D)                                                                                \
    X(TexSubImage2D)                                                                               \
    X(TexSubImage3D)                                                                               \
    X(Uniform1i)                                                                                   \
    X(UniformBlockBinding)                                                                         \
    X(UseProgram)                                                                                  \
    X(VertexAttribDivisor)                                                                         \
    X(VertexAttribIPointer)                                                                        \
    X(VertexAttribPointer)                                                                         \
    X(Viewport)

#define DRIFT_GL_DECLARE(name) __typeof__(gl##name) *(name);

#endif
