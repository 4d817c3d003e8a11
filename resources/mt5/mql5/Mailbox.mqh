// The files through which a program and the app talk: UTF-8 lines of fields between tabs, in MQL5\Files\Countersign.

#define PROTOCOL "1"
// A file is whole only if this is its last line.
#define LAST_LINE "."

string LoginName()
{
   return AccountInfoString(ACCOUNT_SERVER) + "/" + IntegerToString(AccountInfoInteger(ACCOUNT_LOGIN));
}

// A terminal can be logged in to one account after another, so each has a folder of its own.
string FolderOfLogin()
{
   string server = AccountInfoString(ACCOUNT_SERVER);
   string plain = "";
   for(int i = 0; i < StringLen(server); i++)
   {
      ushort c = StringGetCharacter(server, i);
      if((c >= '0' && c <= '9') || (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z'))
         plain += ShortToString(c);
   }
   return "Countersign\\" + plain + "-" + IntegerToString(AccountInfoInteger(ACCOUNT_LOGIN)) + "\\";
}

string Field(long value)
{
   return "\t" + IntegerToString(value);
}

string TextField(string text)
{
   string plain = text;
   StringReplace(plain, "\t", " ");
   StringReplace(plain, "\r", " ");
   StringReplace(plain, "\n", " ");
   return "\t" + plain;
}

// False when the file is missing, locked or half written.
bool ReadLines(string path, string &lines[])
{
   ArrayResize(lines, 0);
   int file = FileOpen(path, FILE_READ | FILE_TXT | FILE_ANSI | FILE_SHARE_READ | FILE_SHARE_WRITE, '\t', CP_UTF8);
   if(file == INVALID_HANDLE)
      return false;
   int count = 0;
   while(!FileIsEnding(file))
   {
      ArrayResize(lines, count + 1, 256);
      lines[count++] = FileReadString(file);
   }
   FileClose(file);
   return count > 1 && lines[count - 1] == LAST_LINE;
}

// Each line of the text ends in a line break. The file is moved into place, so that no reader sees half of it.
bool ReplaceFile(string path, string text)
{
   int file = FileOpen(path + ".new", FILE_WRITE | FILE_TXT | FILE_ANSI, '\t', CP_UTF8);
   if(file == INVALID_HANDLE)
      return false;
   FileWriteString(file, text + LAST_LINE + "\n");
   FileClose(file);
   return FileMove(path + ".new", 0, path, FILE_REWRITE);
}

// The terminal lets one program at a time hold a file that is not shared, so a second copy gets INVALID_HANDLE.
int TakeLock(string path)
{
   return FileOpen(path, FILE_WRITE | FILE_BIN);
}
