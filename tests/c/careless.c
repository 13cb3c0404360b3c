/* Makes a mistake that -Xcheck:jni warns about, to prove that such a warning fails a test. */
#include <jni.h>

JNIEXPORT jint JNI_OnLoad(JavaVM *vm, void *reserved) {
  JNIEnv *env;
  (*vm)->GetEnv(vm, (void **)&env, JNI_VERSION_1_8);
  jclass thread = (*env)->FindClass(env, "java/lang/Thread");
  jmethodID yield = (*env)->GetStaticMethodID(env, thread, "yield", "()V");
  (*env)->CallStaticVoidMethod(env, thread, yield);
  (*env)->FindClass(env, "java/lang/Object");
  return JNI_VERSION_1_8;
}
