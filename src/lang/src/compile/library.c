void assert(_Bool holds) { if (!holds) abort(); }
double fmax(double a, double b) { return a > b ? a : b; }
double fmin(double a, double b) { return a < b ? a : b; }
double hypot(double a, double b) { return sqrt(a * a + b * b); }
long lround(double a) { return round(a); }
int isdigit(int c) { return c >= '0' && c <= '9'; }
int islower(int c) { return c >= 'a' && c <= 'z'; }
int isupper(int c) { return c >= 'A' && c <= 'Z'; }
int isalpha(int c) { return c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z'; }
int isalnum(int c) { return isalpha(c) || isdigit(c); }
int isspace(int c) { return c == ' ' || c >= '\t' && c <= '\r'; }
int ispunct(int c) { return c > ' ' && c <= '~' && !isalnum(c); }
int tolower(int c) { return c >= 'A' && c <= 'Z' ? c + 32 : c; }
int toupper(int c) { return c >= 'a' && c <= 'z' ? c - 32 : c; }
size_t strlen(const char *s) { int n = 0; while (s[n]) n++; return n; }
int strcmp(const char *a, const char *b) { int i = 0; while (a[i] && a[i] == b[i]) i++; return (unsigned char)a[i] - (unsigned char)b[i]; }
char *strcpy(char *to, const char *from) { for (int i = 0; to[i] = from[i]; i++); return to; }
char *strcat(char *to, const char *from) { strcpy(&to[strlen(to)], from); return to; }
void __scan_string(char *to) { int length, c; scanf("%d", &length); for (int i = 0; i < length; i++) { scanf("%d", &c); to[i] = c; } to[length] = 0; }
